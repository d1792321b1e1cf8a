import { z } from "zod";
import { range } from "../common/index.ts";
import { gainResampling, pairedDifference } from "../scoring/index.ts";
import { FIRST_VALIDATION_SEED, rankedSeeds } from "../suites/index.ts";
import { evaluateLive } from "./evaluate-live.ts";
import { defineRecipe } from "./recipe.ts";
import {
  exploredSteps,
  selfTeachingSettings,
  teachItself,
  teachingStages,
  terrainOf,
} from "./self-teaching.ts";
import { networkSetting, suiteSetting, whole } from "./settings.ts";
import { train, untrainedAgent } from "./training.ts";

const schema = z.strictObject({
  suite: suiteSetting.default("miniwob/quick").describe("The live tasks to learn."),
  ...selfTeachingSettings.shape,
  grounderSteps: whole(1, 100_000)
    .default(300)
    .describe("The grounder's gradient steps, at the end."),
  network: networkSetting,
  evaluateOn: z
    .enum(["test", "validation"])
    .default("test")
    .describe("The seeds of the evaluations. Tune on validation; only test ranks."),
});

const VALIDATION_SEEDS = range(10, FIRST_VALIDATION_SEED);

export const explore = defineRecipe({
  summary:
    "Learn a suite, with demonstrations or none: try, keep what is rewarded, train, and repeat.",
  settings: schema,
  references: ({ suite, demonstrations }) => ({ suite, demonstrations }),
  check: (_, inputs) => terrainOf(inputs),
  stageCount: (settings) => teachingStages(settings) + 6,
  async run(lab, settings, inputs) {
    const terrain = terrainOf(inputs);
    const { suite } = terrain;
    const { rounds, batchSize, learningRate, seed } = settings;
    const seeds = settings.evaluateOn === "test" ? rankedSeeds : VALIDATION_SEEDS;
    const evaluation = { suite, protocol: suite.protocol, seeds, screenshots: true };
    const start = await untrainedAgent(lab, settings.network, seed);
    const untrained = await lab.registerAgent(`${lab.experimentName}-untrained`, start);

    const taught = await teachItself(lab, terrain, start.planner, settings);
    await lab.nameDataset(taught.dataset, lab.experimentName);
    const training = { data: exploredSteps(taught.dataset), batchSize, learningRate, seed };
    const [planner, grounder] = await Promise.all([
      train(lab, `Round ${rounds}: train the planner`, {
        ...training,
        model: taught.planner,
        steps: settings.trainingSteps,
      }),
      train(lab, "Train the grounder", {
        ...training,
        model: start.grounder,
        steps: settings.grounderSteps,
      }),
    ]);

    const agent = await lab.registerAgent(lab.experimentName, { ...start, planner, grounder });
    const [before, { metrics, items }] = await Promise.all([
      evaluateLive(lab, untrained, evaluation),
      evaluateLive(lab, agent, evaluation),
    ]);
    const gain = pairedDifference(items, before.items, { resample: gainResampling(items) });
    return { agent: agent.name, metrics: { ...metrics, gain }, items };
  },
});
