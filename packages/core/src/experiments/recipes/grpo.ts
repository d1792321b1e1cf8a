import { z } from "zod";
import { InputError } from "../../common/index.ts";
import type { Weighting } from "../../learning/index.ts";
import type { Lab } from "../lab.ts";
import type { InputOf } from "../operations/operations.ts";
import { groupSchema } from "../report.ts";
import { learningRateSetting, whole } from "./settings.ts";
import type { Start } from "./start.ts";
import { logTraining } from "./training.ts";
import type { LoraSetting } from "./vlm-settings.ts";

export const grpoSetting = z
  .strictObject({
    steps: whole(0, 100_000)
      .default(80)
      .describe("Gradient steps, in each round if there are rounds. 0 leaves GRPO out."),
    passes: whole(1, 16).default(2).describe("Gradient steps on each sampled batch."),
    groupSize: whole(2, 64).default(7).describe("Plans sampled for each step."),
    clip: z
      .number()
      .positive()
      .max(1)
      .default(0.2)
      .describe("How far a plan's probability ratio counts."),
    kl: z.number().min(0).max(10).default(0.01).describe("The weight of the KL term."),
    learningRate: learningRateSetting
      .unwrap()
      .default(0.001)
      .describe("Adam's peak learning rate, for a compact planner."),
    failIfFlat: z
      .boolean()
      .default(false)
      .describe("Fail when every group's plans were rewarded alike, so that GRPO taught nothing."),
  })
  .prefault({})
  .describe("Reinforcement of the planner.");

export const temperatureSetting = z
  .number()
  .min(0.1)
  .max(5)
  .default(0.9)
  .describe("For sampling plans in GRPO.");

interface GrpoSettings {
  grpo: z.infer<typeof grpoSetting>;
  temperature: number;
  lora: LoraSetting;
}

interface Reinforcement
  extends Pick<InputOf<"reinforce">, "model" | "data" | "batchSize" | "seed"> {
  start: Start;
  /** Who rewards a plan. Without them, the planner is rewarded for its own point. */
  ensemble?: { grounders: { name: string; model: string; prior: number }[]; weighting: Weighting };
}

/** Trains a planner by GRPO on recorded steps, shows some of its groups, and returns the new model. */
export async function reinforce(
  lab: Lab,
  title: string,
  { grpo: { failIfFlat, ...grpo }, temperature, lora }: GrpoSettings,
  { start, ensemble, ...training }: Reinforcement,
): Promise<string> {
  if (grpo.steps === 0) return training.model;
  const trained = await lab.reinforce(title, {
    ...grpo,
    ...(start.training === "lora" && { learningRate: lora.grpoLearningRate }),
    ...training,
    temperature,
    ...(ensemble
      ? {
          grounders: ensemble.grounders.map(({ model, prior }) => ({ model, prior })),
          weighting: ensemble.weighting,
        }
      : { weighting: "own-point" as const }),
  });
  await logTraining(lab, title, grpo.steps, trained);
  await lab.report({
    kind: "groups",
    title: `${title} groups`,
    grounders: ensemble?.grounders.map(({ name }) => name) ?? ["the planner itself"],
    groups: await lab.read(trained.groups, z.array(groupSchema)),
  });
  if (failIfFlat && trained.allFlat) {
    throw InputError.at(
      "grpo",
      `every group of "${title}" was flat, so it taught nothing. If all plans were wrong, fine-tune for longer; if all were right, raise the temperature.`,
    );
  }
  return trained.model;
}
