import { z } from "zod";
import { budgetSetting } from "../budget.ts";
import { grpoSetting } from "../grpo.ts";
import {
  agentSetting,
  batchSizeSetting,
  DEFAULT_SUITE,
  evaluateOnSetting,
  seedSetting,
  suiteSetting,
  whole,
} from "../settings.ts";
import { modelSetting } from "../start.ts";
import { loraSetting } from "../vlm-settings.ts";

const { clip, kl, learningRate } = grpoSetting.unwrap().shape;

export const reinforceSettings = z.strictObject({
  agent: agentSetting
    .default("quickstart")
    .describe("The agent to start from. It must already succeed now and then."),
  suite: suiteSetting.default(DEFAULT_SUITE).describe("The live tasks to practise."),
  tasks: z.array(z.string()).min(1).optional().describe("Only these of the suite's tasks."),
  iterations: whole(1, 1000).default(10).describe("Times to play new groups and learn from them."),
  groups: whole(1, 2000)
    .default(32)
    .describe("Groups in each iteration, over all tasks. A group plays one task and seed."),
  temperature: z
    .number()
    .min(0.1)
    .max(5)
    .optional()
    .describe(
      "For drawing actions. By default 1.5 for a compact planner, and 1 for a vision-language one.",
    ),
  harmCost: z
    .number()
    .min(0)
    .max(100)
    .default(1)
    .describe("Taken from the reward of an episode that left wrong data. A success earns 1."),
  critic: modelSetting
    .optional()
    .describe("A critic that also rewards each step. By default a guided agent's own."),
  criticWeight: z
    .number()
    .min(0)
    .max(100)
    .default(0.5)
    .describe("How much a critic's score counts in a step's advantage. 0 leaves the critic out."),
  grpo: z
    .strictObject({
      groupSize: whole(2, 64)
        .default(8)
        .describe("Episodes of a group. It ends at half of them if those earned the same."),
      passes: whole(1, 16).default(1).describe("Gradient steps on each batch."),
      clip,
      kl,
      learningRate: learningRate
        .unwrap()
        .default(0.0003)
        .describe("Adam's learning rate, for a compact planner."),
    })
    .prefault({})
    .describe("Reinforcement of the planner."),
  batchSize: batchSizeSetting
    .unwrap()
    .min(2)
    .default(32)
    .describe("Steps of episodes in each gradient step."),
  validation: z
    .strictObject({
      every: whole(1, 1000).default(5).describe("Iterations between two validations."),
      episodes: whole(0, 1000)
        .default(5)
        .describe("Of each task. With 0, the last iteration's planner is kept."),
    })
    .prefault({})
    .describe("The planner that does best on validation seeds is kept."),
  evaluateOn: evaluateOnSetting,
  lora: loraSetting,
  budget: budgetSetting,
  seed: seedSetting,
});
export type ReinforceSettings = z.infer<typeof reinforceSettings>;
