import { z } from "zod";
import type { AgentSpec } from "../../agents/index.ts";
import { at, counted, InputError } from "../../common/index.ts";
import { rankedSeeds } from "../../environments/index.ts";
import { offlineProtocolNames, pairedDifference, successRateOf } from "../../scoring/index.ts";
import type { Dataset } from "../dataset.ts";
import { splitsOf } from "../selection.ts";
import { budgetSetting } from "./budget.ts";
import { type NamedView, refuseTestSplit, requireNeeds, viewOf } from "./dataset-view.ts";
import { evaluateLive } from "./evaluate-live.ts";
import {
  measure,
  type OfflineEvaluation,
  offlineProtocolOf,
  publishMeasurement,
} from "./evaluate-offline.ts";
import { defineRecipe, type RecipeInputs, type RecipeResult, required } from "./recipe.ts";
import {
  agentSetting,
  batchSizeSetting,
  datasetSetting,
  learningRateSetting,
  levelSetting,
  limitSetting,
  networkSetting,
  screenRuleSetting,
  seedSetting,
  splitSetting,
  suiteSetting,
  tagsSetting,
  trainOnTestSetting,
  whole,
} from "./settings.ts";
import {
  actorStarts,
  agentOf,
  agentStartSetting,
  checkTrainable,
  create,
  endToEndSetting,
  type Start,
  startFrom,
  startReferences,
} from "./start.ts";
import { train } from "./training.ts";
import { loraSetting } from "./vlm-settings.ts";

const schema = z.strictObject({
  dataset: datasetSetting.default("quickstart").describe("The steps to imitate."),
  split: splitSetting.describe("The split to train on: by default train, or the only one."),
  agent: agentSetting.optional().describe("An agent to start from. Without one, see start."),
  start: agentStartSetting,
  endToEnd: endToEndSetting,
  steps: whole(1, 1_000_000).default(1000).describe("Gradient steps for each model."),
  batchSize: batchSizeSetting,
  learningRate: learningRateSetting,
  level: levelSetting,
  limit: limitSetting.describe("Train on only this many steps, and validate on as many."),
  tags: tagsSetting.describe("Train and validate only on steps with these tags."),
  screenRule: screenRuleSetting,
  protocol: z
    .enum(offlineProtocolNames)
    .optional()
    .describe("Scores the validation split. By default the dataset's own."),
  suite: suiteSetting
    .optional()
    .describe("A suite on which to evaluate the trained agent as well."),
  trainOnTest: trainOnTestSetting,
  network: networkSetting,
  lora: loraSetting,
  seed: seedSetting,
  budget: budgetSetting,
});
type Settings = z.infer<typeof schema>;

function trainingOf(settings: Settings, dataset: Dataset): NamedView {
  const training = viewOf(dataset, settings, "training");
  refuseTestSplit(training, settings.trainOnTest);
  return training;
}

/** The planner's, and the grounder's if there is one. Throws `InputError`. */
function startsOf(settings: Settings, { agent, models }: RecipeInputs): Start[] {
  if (!agent) return actorStarts(settings, models);
  const { start, endToEnd } = settings;
  if (start.planner || start.grounder) throw InputError.at("start", "cannot be set beside agent.");
  const { planner, grounder } = agent.spec;
  const ids = grounder && !endToEnd ? [planner, grounder] : [planner];
  return ids.map((id) => startFrom(required(models.get(id)), "agent", settings, ids.length === 1));
}

/** The held-out steps, or why there are none to speak of. */
function validationOf(settings: Settings, dataset: Dataset): OfflineEvaluation | string {
  if (
    !splitsOf(dataset).includes("validation") ||
    trainingOf(settings, dataset).split === "validation"
  )
    return "The dataset has no split left to validate on.";
  try {
    const view = viewOf(dataset, { ...settings, split: "validation" }, "testing");
    return { ...view, protocol: offlineProtocolOf(dataset, settings.protocol) };
  } catch (error) {
    if (error instanceof InputError) return `The validation split cannot be used. ${error.message}`;
    throw error;
  }
}

export const fineTune = defineRecipe({
  summary: "Train a planner and a grounder to imitate a dataset.",
  settings: schema,
  references: ({ agent, dataset, suite, start }) => ({
    agent,
    dataset,
    suite,
    models: startReferences(start),
  }),
  check(settings, inputs) {
    const starts = startsOf(settings, inputs);
    checkTrainable(starts, settings);
    requireNeeds(trainingOf(settings, required(inputs.dataset)), starts);
  },
  outline: ({ steps }, { agent, dataset, suite }) => ({
    steps: [
      `Train ${agent?.name ?? "a new agent"} to imitate ${required(dataset).name}, for ${counted(steps, "gradient step")} a model.`,
      "Score it before and after on the validation split, if the dataset has one.",
      suite && `Let it play ${suite.name} in a browser.`,
    ],
    gainOver: "the agent before training, on validation steps",
  }),
  async run(lab, settings, inputs) {
    const { steps, batchSize, seed } = settings;
    const { suite } = inputs;
    const dataset = required(inputs.dataset);
    const training = { data: trainingOf(settings, dataset).view, steps, batchSize, seed };
    const starts = startsOf(settings, inputs);
    const created = await Promise.all(starts.map((each) => create(lab, each)));
    const withModels = (models: readonly string[]): AgentSpec => {
      const { avoidRepeats, ...roles } = agentOf(models);
      return { avoidRepeats, ...inputs.agent?.spec, ...roles };
    };
    const start = withModels(created);
    const trained = await Promise.all(
      starts.map(({ role, learningRate }, index) =>
        train(lab, `Train the ${role}`, { ...training, model: at(created, index), learningRate }),
      ),
    );
    const agent = await lab.registerAgent(lab.experimentName, withModels(trained));

    const result: RecipeResult = { agent: agent.name, metrics: {} };
    const validation = validationOf(settings, dataset);
    if (typeof validation === "string") await lab.warn(validation);
    else {
      const [before, after] = await Promise.all([
        measure(lab, "the starting agent", start, validation),
        measure(lab, agent.name, agent.spec, validation),
      ]);
      await publishMeasurement(lab, agent, after, validation);
      result.metrics = {
        ...after.score.metrics,
        gain: pairedDifference(after.score.items, before.score.items),
      };
      result.items = after.score.items;
    }
    if (!suite) return result;
    const live = await evaluateLive(lab, agent, {
      suite,
      protocol: suite.protocol,
      seeds: rankedSeeds,
      screenshots: true,
    });
    return {
      agent: agent.name,
      metrics: { successRate: successRateOf(live.items), ...result.metrics },
      items: live.items,
    };
  },
});
