import { z } from "zod";

/** Of the first three, a step gets the first that applies. */
export const failureCauses = [
  "wrong-type",
  "wrong-place",
  "wrong-value",
  "unparsable",
  "missing",
  /** Several predictions for one step that disagree. */
  "conflicting",
] as const;
export type FailureCause = (typeof failureCauses)[number];

const verdictSchema = z.object({
  correct: z.boolean(),
  typeCorrect: z.boolean(),
  /** Whether the action lands on the target, whatever its type. Absent where no place is judged. */
  elementCorrect: z.boolean().optional(),
  /** Mind2Web's protocols only. */
  operationF1: z.number().optional(),
  /** Absent when the step is correct. */
  cause: z.enum(failureCauses).optional(),
});
export type Verdict = z.infer<typeof verdictSchema>;

export interface Parts {
  type: boolean;
  /** Undefined where no place is judged. */
  place: boolean | undefined;
  value: boolean;
}

/** The verdict of a rule that needs every part to be right. */
export function verdictOf({ type, place, value }: Parts): Verdict {
  const verdict: Verdict = { correct: type && place !== false && value, typeCorrect: type };
  if (place !== undefined) verdict.elementCorrect = place;
  if (!type) verdict.cause = "wrong-type";
  else if (place === false) verdict.cause = "wrong-place";
  else if (!value) verdict.cause = "wrong-value";
  return verdict;
}
