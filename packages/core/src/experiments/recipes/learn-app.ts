import { z } from "zod";
import { counted, InputError, range } from "../../common/index.ts";
import type { Suite } from "../../environments/index.ts";
import { type Metrics, scoreOutcomes } from "../../scoring/index.ts";
import type { Dataset } from "../dataset.ts";
import type { Lab } from "../lab.ts";
import { budgetSetting } from "./budget.ts";
import { evaluateLive } from "./evaluate-live.ts";
import { defineRecipe, type RecipeInputs, required } from "./recipe.ts";
import { evaluateOnSetting, suiteSetting, whole } from "./settings.ts";
import {
  checkSkillInputs,
  confidenceSetting,
  createPlanner,
  demonstrationsSetting,
  learnSkills,
  requireFinishing,
  rewriterSetting,
  SKILLS_PROTOCOL,
  type SkillSource,
  seedsOn,
  skilledAgent,
  skillsInput,
} from "./skills.ts";
import { playSolutions } from "./solutions.ts";

/** Each job is played on this many seeds in its demonstrated wording, and by an agent that lacks it. */
const SIDE_SEEDS = 2;
const FOLDS = 4;

const schema = z.strictObject({
  demonstrations: demonstrationsSetting.describe(
    "Recorded episodes, about five of each job. Without them, the suite's solutions are played.",
  ),
  suite: suiteSetting.optional().describe("The app's jobs, on which the agent is then scored."),
  episodes: whole(1, 50)
    .default(5)
    .describe("How often each job's solution is played, in its first wording."),
  rewriter: rewriterSetting.describe("An endpoint that writes further wordings of each job."),
  confidence: confidenceSetting,
  evaluateOn: evaluateOnSetting,
  budget: budgetSetting,
});
type Settings = z.infer<typeof schema>;

function check(settings: Settings, inputs: RecipeInputs): void {
  const { demonstrations, suite } = inputs;
  if (!demonstrations && !suite)
    throw InputError.at(
      "demonstrations",
      "name a dataset of recorded episodes, or a suite that has solutions.",
    );
  if (suite) requireFinishing(suite, "suite");
  checkSkillInputs(settings, inputs);
}

async function demonstrate(lab: Lab, suite: Suite, episodes: number): Promise<Dataset> {
  const dataset = await playSolutions(lab, "Play each job's solution", {
    suite,
    field: "suite",
    tasks: suite.tasks,
    split: "train",
    episodes,
    screenshots: false,
  });
  await lab.nameDataset(dataset, lab.experimentName);
  return lab.getDataset(dataset);
}

/** What a reworded request's score leaves open: the demonstrated wording, and jobs that were never shown. */
async function sideTrials(
  lab: Lab,
  suite: Suite,
  planner: string,
  source: SkillSource,
  seeds: number[],
  demonstrations: Dataset | undefined,
): Promise<Metrics> {
  const trial = { seeds, maxSteps: suite.maxSteps, screenshots: false, stopsByItself: true };
  const tasks = [...suite.tasks];
  const metrics: Metrics = {};
  if (!demonstrations) {
    const { outcomes } = await lab.play("Ask in the demonstrated wording", {
      ...trial,
      agent: skilledAgent(planner),
      tasks,
      wordings: "first",
    });
    metrics.shownWordingSuccessRate = required(
      scoreOutcomes(SKILLS_PROTOCOL, outcomes).metrics.successRate,
    );
  }
  // Only a suite that reads the app's data can tell harm, and only its own recordings name its tasks.
  const namesTasks = demonstrations?.tasks.some((task) => tasks.includes(task)) ?? true;
  if (suite.protocol !== SKILLS_PROTOCOL || tasks.length < 2 || !namesTasks) return metrics;

  const folds = range(Math.min(FOLDS, tasks.length)).map(async (fold) => {
    const without = tasks.filter((_, index) => index % FOLDS === fold);
    const { model } = await lab.learnSkills(
      `Part ${fold + 1}: learn without ${without.length} of the jobs`,
      skillsInput(source, without),
    );
    const played = await lab.play(`Part ${fold + 1}: ask for those jobs`, {
      ...trial,
      agent: skilledAgent(model),
      tasks: without,
    });
    return played.outcomes;
  });
  const { harmRate } = scoreOutcomes(SKILLS_PROTOCOL, (await Promise.all(folds)).flat()).metrics;
  return harmRate ? { ...metrics, neverShownHarmRate: harmRate } : metrics;
}

export const learnApp = defineRecipe({
  summary: "Learn an app's jobs from five demonstrations each, and then take them in any words.",
  settings: schema,
  references: ({ demonstrations, suite, rewriter }) => ({
    demonstrations,
    suite,
    models: { rewriter },
  }),
  check,
  outline: ({ episodes, rewriter }, { demonstrations, suite }) => ({
    steps: [
      !demonstrations && `Play each job's solution ${counted(episodes, "time")}, in one wording.`,
      "Make a skill of each job: its steps, with slots for the values that changed.",
      rewriter && `Have ${rewriter} write further wordings.`,
      suite &&
        `Ask for the jobs of ${suite.name} with new values, and let the agent stop by itself.`,
      suite?.protocol === SKILLS_PROTOCOL &&
        "Ask agents that lack some jobs for those, to see whether they do harm.",
    ],
  }),
  async run(lab, settings, { demonstrations, suite, models }) {
    const { rewriter, confidence } = settings;
    const dataset = demonstrations ?? (await demonstrate(lab, required(suite), settings.episodes));
    const source = {
      model: await createPlanner(lab),
      dataset,
      rewriter: rewriter ? required(models.get(rewriter)).id : null,
      confidence,
    };
    const model = await learnSkills(lab, source);
    const agent = await lab.registerAgent(lab.experimentName, skilledAgent(model));
    if (!suite) return { agent: agent.name, metrics: {} };

    const seeds = seedsOn(settings.evaluateOn);
    const { metrics, items } = await evaluateLive(lab, agent, {
      suite,
      protocol: SKILLS_PROTOCOL,
      seeds,
      screenshots: true,
    });
    const side = await sideTrials(
      lab,
      suite,
      model,
      source,
      seeds.slice(0, SIDE_SEEDS),
      demonstrations,
    );
    return { agent: agent.name, metrics: { ...metrics, ...side }, items };
  },
});
