import { z } from "zod";
import { type Action, actionSchema } from "../gui/index.ts";
import { type Observation, writtenShape } from "./planner.ts";
import type { Rule } from "./rule.ts";

export const critiqueSchema = z.object({
  /** From 0 to 1. */
  score: z.number(),
  accepted: z.boolean(),
  /** What the critic would do instead of an action that it rejects. */
  correction: actionSchema.optional(),
  ...writtenShape,
});
export type Critique = z.infer<typeof critiqueSchema>;

/** An action that its critic did not accept may be taken, but may send no write. */
export function isVetoed(critique: Critique | undefined): boolean {
  return critique?.accepted === false;
}

/** All that a critic may know. There is no reference action in it, and no checker. */
export interface CriticRequest {
  observation: Observation;
  actions: readonly Action[];
  rules: readonly Rule[];
}

export interface Critic {
  /** A critique for each action of each request. */
  review(requests: readonly CriticRequest[]): Promise<Critique[][]>;
}
