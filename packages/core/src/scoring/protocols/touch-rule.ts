import { type Action, actionValue, type Point, type Step } from "../../gui/index.ts";
import { isPointer, lacksPoint, lacksScreenSize, pointOf, referencePoint } from "../place.ts";
import type { OfflineProtocol } from "../protocol.ts";
import { type Verdict, verdictOf } from "../verdict.ts";

/** The two points on which the phone benchmarks' scorers differ. */
export interface TouchRule {
  hits(step: Step, point: Point): boolean;
  textMatches(reference: string, predicted: string): boolean;
}

/** Types must match. Directions, statuses and keys must be equal. Typing has no place. */
export function judgeTouch(rule: TouchRule, step: Step, action: Action | undefined): Verdict {
  const reference = step.action;
  const point = pointOf(step, action);
  const type = action?.type === reference.type;
  return verdictOf({
    type,
    place: hasPlace(step) ? point !== undefined && rule.hits(step, point) : undefined,
    value: type && valueMatches(rule, reference, actionValue(action)),
  });
}

function valueMatches(rule: TouchRule, reference: Action, predicted: string): boolean {
  return "text" in reference && reference.type !== "finish"
    ? rule.textMatches(reference.text, predicted)
    : actionValue(reference) === predicted;
}

export function hasPlace({ action }: Step): boolean {
  return isPointer(action) || action.type === "drag";
}

/** The gaps of a rule that measures distance from the reference point. */
export const distanceGaps: OfflineProtocol["gaps"] = (step, action) =>
  hasPlace(step)
    ? {
        withoutTarget: !referencePoint(step),
        withoutScreenSize: lacksScreenSize(step),
        unresolved: lacksPoint(step, action),
      }
    : {};
