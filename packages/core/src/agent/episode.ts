import { z } from "zod";
import { groundingSchema } from "../grounding/index.ts";
import { actionSchema, screenSchema } from "../gui/index.ts";
import { planSchema } from "../planning/index.ts";

/** What an agent decided on one screen. Without `action`, its plan could not be carried out. */
export const decisionSchema = z.object({
  plan: planSchema.optional(),
  grounding: groundingSchema.optional(),
  action: actionSchema.optional(),
});
export type Decision = z.infer<typeof decisionSchema>;

export const playedStepSchema = decisionSchema.extend({
  screen: screenSchema,
  refusal: z.string().optional(),
});
export type PlayedStep = z.infer<typeof playedStepSchema>;

/** `checked`: the task's checker ended it. `finished`: the agent did. `stuck`: it had no action. */
export const endings = ["checked", "finished", "step-limit", "stuck"] as const;
export type Ending = (typeof endings)[number];

export const episodeSchema = z.object({
  task: z.string(),
  seed: z.number().int(),
  instruction: z.string(),
  steps: z.array(playedStepSchema),
  finalScreen: screenSchema,
  ending: z.enum(endings),
  /** The checker's raw reward; 0 when it never gave one. */
  reward: z.number(),
});
export type Episode = z.infer<typeof episodeSchema>;
