import { z } from "zod";
import { judgementSchema } from "../environments/index.ts";
import { screenSchema, shownSchema } from "../gui/index.ts";
import { critiqueSchema } from "./critic.ts";
import { groundingSchema } from "./grounder.ts";
import { plannerOutputSchema } from "./planner.ts";

/** A plan and what came of it. Without `action`, it could not be carried out. */
export const candidateSchema = plannerOutputSchema.extend({
  grounding: groundingSchema.optional(),
  critique: critiqueSchema.optional(),
});
export type Candidate = z.infer<typeof candidateSchema>;

/** The candidate that an agent took. A guided agent also lists all of them, in its planner's order. */
export const decisionSchema = candidateSchema.extend({
  candidates: z.array(candidateSchema).optional(),
  shown: shownSchema.optional(),
});
export type Decision = z.infer<typeof decisionSchema>;

export const playedStepSchema = decisionSchema.extend({
  screen: screenSchema,
  refusal: z.string().optional(),
});
export type PlayedStep = z.infer<typeof playedStepSchema>;

/**
 * `checked`: the task's checker ended it. `finished` and `gave-up`: the agent did. `stuck`: it had
 * no action. `vetoed`: its critic rejected an action, whose write was therefore not sent.
 */
export const endings = [
  "checked",
  "finished",
  "gave-up",
  "step-limit",
  "stuck",
  "page-failed",
  "vetoed",
] as const;
export type Ending = (typeof endings)[number];

export const attemptSchema = z.object({
  steps: z.array(playedStepSchema),
  finalScreen: screenSchema,
  ending: z.enum(endings),
  ...judgementSchema.shape,
  /** The text of the agent's `finish`. */
  answer: z.string().optional(),
  /** How the page broke, when that ended it. */
  failure: z.string().optional(),
  /** What the agent took from this attempt into the next. */
  reflection: z.string().optional(),
});
export type Attempt = z.infer<typeof attemptSchema>;

/** A task and seed, with the last attempt at it. */
export const episodeSchema = attemptSchema.extend({
  task: z.string(),
  seed: z.number().int(),
  instruction: z.string(),
  failedAttempts: z.array(attemptSchema).optional(),
});
export type Episode = z.infer<typeof episodeSchema>;
