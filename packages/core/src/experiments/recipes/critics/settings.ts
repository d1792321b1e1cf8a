import { z } from "zod";
import { negativeTiers, ruleSchema } from "../../../agents/index.ts";
import {
  batchSizeSetting,
  learningRateSetting,
  networkSetting,
  seedSetting,
  whole,
} from "../settings.ts";
import { endToEndSetting, guidedStartSetting } from "../start.ts";
import { studySettings } from "../study.ts";
import { loraSetting } from "../vlm-settings.ts";

const judgeSetting = z
  .strictObject({
    kind: z
      .enum(["reference", "replay", "endpoint"])
      .default("reference")
      .describe(
        "reference compares with the recorded action, replay asks the task's checker, and endpoint asks a model.",
      ),
    rollouts: whole(1, 20)
      .default(2)
      .describe("For replay: how often the agent may try to finish."),
    model: z
      .string()
      .min(1)
      .max(200)
      .optional()
      .meta({ reference: "model" })
      .describe("For endpoint: the name of an endpoint that is registered as a judge."),
    share: z
      .number()
      .positive()
      .max(1)
      .default(1)
      .describe("The share of episodes that the judge sees. Lower it for a slow judge."),
  })
  .prefault({})
  .describe("Labels the agent's own actions. It never guides an evaluation.");

/** What `train-critic` and `reflux` share. */
export const criticSettings = z.strictObject({
  ...studySettings,
  start: guidedStartSetting,
  endToEnd: endToEndSetting,
  demonstrations: whole(0, 1_000_000)
    .default(10)
    .describe(
      "Demonstrated steps for each task or site; 0 for all. The other training steps are only practised on.",
    ),
  plannerSteps: whole(0, 1_000_000)
    .default(300)
    .describe("The planner's gradient steps, each time that it trains. 0 takes it as it is."),
  grounderSteps: whole(0, 1_000_000)
    .default(300)
    .describe("The grounder's gradient steps. 0 takes it as it is."),
  criticSteps: whole(1, 1_000_000)
    .default(600)
    .describe("The critic's gradient steps on the labels."),
  reinforceSteps: whole(0, 1_000_000)
    .default(60)
    .describe("The critic's gradient steps by reinforcement, after those."),
  batchSize: batchSizeSetting,
  learningRate: learningRateSetting,
  candidates: whole(2, 16)
    .default(3)
    .describe("Distinct actions that the planner proposes for a step."),
  negatives: z
    .array(z.enum(negativeTiers))
    .default([...negativeTiers])
    .describe(
      "The tiers of negatives that the critic trains on. moderate is the planner's own judged candidates.",
    ),
  rules: z
    .array(ruleSchema)
    .max(200)
    .default([])
    .describe("Operating rules for this run, beside the lab's own."),
  useRules: z.boolean().default(true).describe("Off is the ablation without any operating rules."),
  judge: judgeSetting,
  network: networkSetting,
  lora: loraSetting,
  seed: seedSetting,
});
export type CriticSettings = z.infer<typeof criticSettings>;
