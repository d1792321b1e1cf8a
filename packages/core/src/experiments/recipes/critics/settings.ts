import { z } from "zod";
import { negativeTiers, ruleSchema } from "../../../agents/index.ts";
import type { RecipeInputs } from "../recipe.ts";
import {
  batchSizeSetting,
  learningRateSetting,
  networkSetting,
  seedSetting,
  whole,
} from "../settings.ts";
import { skillsSetting, withSkillDefaults } from "../skilled-start.ts";
import { confidenceSetting } from "../skills.ts";
import { endToEndSetting, guidedStartSetting } from "../start.ts";
import { studySettings } from "../study.ts";
import { loraSetting } from "../vlm-settings.ts";

const judgeSetting = z
  .strictObject({
    kind: z
      .enum(["checker", "reference", "replay", "endpoint"])
      .optional()
      .describe(
        "checker rewards the agent's own tries on new seeds, and is the default without a dataset. On recorded steps, reference compares with the recorded action, replay asks the task's checker, and endpoint asks a model.",
      ),
    rollouts: whole(1, 20)
      .default(2)
      .describe("For checker and replay: how often the agent may try."),
    episodes: whole(1, 1000)
      .default(4)
      .describe("For checker: new seeds of each task, each time that the agent practises."),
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
  skills: skillsSetting,
  endToEnd: endToEndSetting,
  demonstrations: whole(0, 1_000_000)
    .optional()
    .describe(
      "Demonstrated steps for each task or site; 0 for all. The others are only practised on. By default all with the judge checker, and otherwise 10.",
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
  trainNetworks: z
    .boolean()
    .default(false)
    .describe("With skills: a compact planner and critic also take their gradient steps."),
  criticConfidence: confidenceSetting
    .unwrap()
    .default(0.4)
    .describe("With skills: how sure the critic must be of a job, to let the planner go on."),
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
export type GivenSettings = z.infer<typeof criticSettings>;

interface Decided {
  skills: boolean;
  demonstrations: number;
  judge: { kind: NonNullable<GivenSettings["judge"]["kind"]> };
}
export type CriticSettings = GivenSettings & Decided;

const FEW_DEMONSTRATIONS = 10;

/** Fills in the defaults that depend on where the steps come from. */
export function withCriticDefaults<Given extends GivenSettings>(
  given: Given,
  inputs: RecipeInputs,
): Given & Decided {
  const settings = withSkillDefaults(given, inputs);
  const { kind = given.dataset ? "reference" : "checker" } = given.judge;
  return {
    ...settings,
    judge: { ...given.judge, kind },
    // Only a judge of recorded steps needs some of them kept from the agent.
    demonstrations: given.demonstrations ?? (kind === "checker" ? 0 : FEW_DEMONSTRATIONS),
    // Skills know their element, which a grounder could only lose.
    endToEnd: given.endToEnd || (settings.skills && !given.start.grounder),
  };
}
