import { z } from "zod";
import { counted } from "../../common/index.ts";
import { gainResampling, pairedDifference } from "../../scoring/index.ts";
import { evaluateLive, evaluationSeeds } from "./evaluate-live.ts";
import { defineRecipe, required } from "./recipe.ts";
import {
  explorationTargetOf,
  exploredSteps,
  learnExplored,
  selfTeachingSettings,
  teachItself,
} from "./self-teaching.ts";
import {
  DEFAULT_SUITE,
  evaluateOnSetting,
  networkSetting,
  suiteSetting,
  whole,
} from "./settings.ts";
import { train, untrainedAgent } from "./training.ts";

const schema = z.strictObject({
  suite: suiteSetting.default(DEFAULT_SUITE).describe("The live tasks to learn."),
  ...selfTeachingSettings.shape,
  finalSteps: whole(1, 100_000)
    .optional()
    .describe(
      "The planner's gradient steps after the last round. By default, four times trainingSteps.",
    ),
  synthetic: z
    .number()
    .min(0)
    .max(0.9)
    .default(0.5)
    .describe(
      "The share of each batch from made-up episodes, which teach other pages, other wordings and when to finish.",
    ),
  grounderSteps: whole(0, 100_000)
    .default(300)
    .describe("The grounder's gradient steps, at the end. With 0, the planner points by itself."),
  network: networkSetting,
  baseline: z
    .boolean()
    .default(true)
    .describe("Also evaluate the untrained start, and report the gain over it."),
  evaluateOn: evaluateOnSetting,
});

export const explore = defineRecipe({
  summary:
    "Learn a suite, with demonstrations or none: try, keep what is rewarded, train, and repeat.",
  settings: schema,
  references: ({ suite, demonstrations }) => ({ suite, demonstrations }),
  check: (settings, inputs) => explorationTargetOf(settings, inputs),
  outline: ({ tasks, rounds, synthetic, baseline, evaluateOn }, { suite, demonstrations }) => ({
    steps: [
      demonstrations && `Train a new agent to imitate the episodes of ${demonstrations.name}.`,
      `Try ${tasks ? "some" : "the"} tasks of ${required(suite).name} for up to ${counted(rounds, "round")}, and keep the episodes that their checkers reward.`,
      `After each round, train the agent on all that has been kept${synthetic > 0 ? ", and on made-up pages" : ""}.`,
      `Score it${baseline ? ", and its untrained start," : ""} on the same tasks with ${evaluateOn} seeds, which it has not seen.`,
    ],
    gainOver: "the untrained start",
  }),
  async run(lab, settings, inputs) {
    const target = explorationTargetOf(settings, inputs);
    const { suite } = target;
    const { synthetic, batchSize, learningRate, seed } = settings;
    const seeds = evaluationSeeds[settings.evaluateOn];
    const tasks = settings.tasks && target.tasks;
    const evaluation = { suite, tasks, protocol: suite.protocol, seeds, screenshots: true };
    const start = await untrainedAgent(lab, settings.network, seed, settings.without);
    const fresh = settings.grounderSteps > 0 ? start : { ...start, grounder: null };
    const untrained =
      settings.baseline && (await lab.registerAgent(`${lab.experimentName}-untrained`, fresh));

    const taught = await teachItself(lab, target, start.planner, settings);
    await lab.nameDataset(taught.dataset.id, lab.experimentName);
    const trainingSteps = settings.finalSteps ?? 4 * settings.trainingSteps;
    const [planner, grounder, before] = await Promise.all([
      learnExplored(lab, `Round ${taught.rounds}: train the planner`, taught, {
        ...settings,
        trainingSteps,
      }),
      fresh.grounder &&
        train(lab, "Train the grounder", {
          model: fresh.grounder,
          data: exploredSteps(taught.dataset.id),
          steps: settings.grounderSteps,
          synthetic,
          batchSize,
          learningRate,
          seed,
        }),
      untrained && evaluateLive(lab, untrained, evaluation),
    ]);

    const agent = await lab.registerAgent(lab.experimentName, { ...fresh, planner, grounder });
    const { metrics, items } = await evaluateLive(lab, agent, evaluation);
    if (!before) return { agent: agent.name, metrics, items };
    const gain = pairedDifference(items, before.items, { resample: gainResampling(items) });
    return { agent: agent.name, metrics: { ...metrics, gain }, items };
  },
});
