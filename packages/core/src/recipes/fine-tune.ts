import { z } from "zod";
import { unknownValue } from "../common/index.ts";
import { rankedSeeds } from "../suites/index.ts";
import { defineRecipe, required } from "./recipe.ts";
import {
  agentSetting,
  batchSizeSetting,
  datasetSetting,
  learningRateSetting,
  networkSetting,
  seedSetting,
  suiteSetting,
  whole,
} from "./settings.ts";
import { evaluateLive, train, untrainedAgent } from "./shared-stages.ts";

const settings = z.strictObject({
  dataset: datasetSetting.default("quickstart").describe("The steps to imitate."),
  split: z.string().default("train").describe("The split to train on."),
  agent: agentSetting.optional().describe("An agent to start from. Without one, new models."),
  suite: suiteSetting.optional().describe("A suite on which to evaluate the trained agent."),
  steps: whole(1, 1_000_000).default(1000).describe("Gradient steps for each model."),
  batchSize: batchSizeSetting,
  learningRate: learningRateSetting,
  network: networkSetting,
  seed: seedSetting,
});

export const fineTune = defineRecipe({
  summary: "Train a planner and a grounder to imitate a dataset.",
  settings,
  references: ({ agent, dataset }) => ({ agent, dataset }),
  check({ split }, { dataset }) {
    const splits = Object.keys(required(dataset).manifest.splits);
    return splits.includes(split)
      ? []
      : [{ field: "split", message: unknownValue("split", split, splits) }];
  },
  stageCount: ({ agent, suite }) => (agent ? 2 : 4) + (suite ? 1 : 0),
  async run(lab, { split, suite, steps, batchSize, learningRate, network, seed }, inputs) {
    const start = inputs.agent?.spec ?? (await untrainedAgent(lab, network, seed));
    const training = {
      dataset: required(inputs.dataset).id,
      split,
      steps,
      batchSize,
      learningRate,
      seed,
    };
    const [planner, grounder] = await Promise.all([
      train(lab, "Train the planner", { ...training, model: start.planner }),
      start.grounder && train(lab, "Train the grounder", { ...training, model: start.grounder }),
    ]);
    const agent = await lab.registerAgent(lab.experimentName, { ...start, planner, grounder });
    if (!suite) return { agent: agent.name, metrics: {} };
    const { metrics } = await evaluateLive(lab, agent, {
      suite,
      protocol: "miniwob",
      seeds: rankedSeeds,
      screenshots: true,
    });
    return { agent: agent.name, metrics };
  },
});
