import { z } from "zod";
import { weightings } from "../../../learning/index.ts";
import { grpoSetting, temperatureSetting } from "../grpo.ts";
import {
  batchSizeSetting,
  learningRateSetting,
  networkSetting,
  seedSetting,
  whole,
} from "../settings.ts";
import { skillsSetting } from "../skilled-start.ts";
import { agentStartSetting, modelSetting } from "../start.ts";
import { studySettings } from "../study.ts";
import { loraSetting } from "../vlm-settings.ts";

const members = z.array(modelSetting).min(1).max(16).optional();

const prior = z.number().min(0).max(100);

const rewardSetting = z
  .strictObject({
    grounders: z
      .enum(["ensemble", "trained"])
      .default("ensemble")
      .describe("The fixed grounders and the trained one, or the trained one alone."),
    fixed: members.describe("The fixed grounders, by name. By default two built-in matchers."),
    weighting: z
      .enum(weightings)
      .default("probability")
      .describe(
        "How the grounders are weighed. log-probability is the paper's formula as printed.",
      ),
    fixedPrior: prior.default(1).describe("The prior of each fixed grounder."),
    trainedPrior: prior.default(2).describe("The prior of the trained grounder."),
  })
  .prefault({})
  .describe("What rewards a plan (C-DREM).");

export const coEpgSchema = z.strictObject({
  ...studySettings,
  start: agentStartSetting,
  skills: skillsSetting,
  rounds: whole(1, 20).default(3).describe("Rounds of fine-tuning, GRPO and new plans."),
  firstPools: z
    .enum(["text", "rich"])
    .default("rich")
    .describe("Whether the first plans name targets by visible text alone, or in every way."),
  pools: z
    .strictObject({
      planners: members.describe("By name. By default the built-in describers of firstPools."),
      verifiers: members.describe("Grounders, by name. By default the built-in matchers."),
    })
    .prefault({})
    .describe("Registered models, such as endpoints, as the first pools."),
  quorum: z
    .number()
    .min(0)
    .lt(1)
    .default(0.5)
    .describe("A plan is kept when more than this share of the verifiers reach its target."),
  samples: whole(1, 32)
    .default(3)
    .describe("Plans that each trained planner of the pool writes for a step."),
  temperature: temperatureSetting.describe("For sampling plans, in GRPO and in the pool."),
  plannerSteps: whole(1, 1_000_000)
    .default(300)
    .describe("The planner's fine-tuning steps a round."),
  grounderSteps: whole(1, 1_000_000)
    .default(200)
    .describe("The grounder's fine-tuning steps a round."),
  batchSize: batchSizeSetting,
  learningRate: learningRateSetting,
  labelSmoothing: z
    .number()
    .min(0)
    .max(0.9)
    .default(0.1)
    .describe("Keeps ways to describe a target that no plan used within reach of sampling."),
  grpo: grpoSetting,
  reward: rewardSetting,
  endToEnd: z
    .boolean()
    .default(false)
    .describe("The ablation with one model that points by itself, trained for as many steps."),
  baseline: z
    .enum(["plain", "first"])
    .default("plain")
    .describe(
      "What gain is over: plain fine-tuning for as many gradient steps, or the first fine-tuned agent, which saves that training.",
    ),
  controls: z
    .boolean()
    .default(false)
    .describe("Also run plain fine-tuning, the end-to-end model, and the other first pools."),
  network: networkSetting,
  lora: loraSetting,
  seed: seedSetting,
});
export type CoEpgSettings = z.infer<typeof coEpgSchema>;
