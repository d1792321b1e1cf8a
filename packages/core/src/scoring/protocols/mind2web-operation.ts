import { type Action, actionValue, type Step } from "../../gui/index.ts";
import { type Verdict, verdictOf } from "../verdict.ts";

/** An action as Mind2Web spells it: `CLICK`, `TYPE new york`, `SELECT Economy`. */
export function operationOf(action: Action): string {
  return `${action.type.toUpperCase()} ${actionValue(action)}`;
}

/** The element and the F1 decide. The type is part of the F1, and is not checked again. */
export function operationVerdict(
  step: Step,
  action: Action | undefined,
  { place, operationF1 }: { place: boolean; operationF1: number },
): Verdict {
  const typeCorrect = action?.type === step.action.type;
  const value = operationF1 === 1;
  return { ...verdictOf({ type: typeCorrect || value, place, value }), typeCorrect, operationF1 };
}
