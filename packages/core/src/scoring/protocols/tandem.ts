import { type Action, actionValue, type Step } from "../../gui/index.ts";
import {
  inAny,
  isPointer,
  lacksPoint,
  lacksScreenSize,
  pointOf,
  predictedElement,
  referencePoint,
  targetBoxes,
  targetElements,
  within,
} from "../place.ts";
import type { OfflineProtocol } from "../protocol.ts";
import { verdictOf } from "../verdict.ts";

const RADIUS = 0.04;

export const tandem: OfflineProtocol = {
  name: "tandem",
  version: 1,
  description: "The same type, on a target element or in a target box, with the same value.",
  headline: { over: "steps" },

  judge(step, action) {
    const reference = step.action;
    return verdictOf({
      type: action?.type === reference.type,
      place: hasPlace(step) ? startsOnTarget(step, action) && endsNear(step, action) : undefined,
      value: action !== undefined && plainValue(action) === plainValue(reference),
    });
  },

  gaps(step, action) {
    if (!hasPlace(step) || idsDecide(step, action)) return {};
    if (!hasTarget(step)) return { withoutTarget: true };
    if (!referencePoint(step)) return { unresolved: pointOf(step, action) !== undefined };
    const byDistance = targetBoxes(step).length === 0 || step.action.type === "drag";
    return {
      withoutScreenSize: byDistance && lacksScreenSize(step),
      unresolved: lacksPoint(step, action),
    };
  },
};

/** Unicode has two spellings of an accented letter, and no user can tell them apart. */
function plainValue(action: Action): string {
  return actionValue(action).trim().normalize();
}

/** Typing and selecting are judged on their place only when the reference gives one. */
function hasPlace(step: Step): boolean {
  const { type } = step.action;
  if (type === "type" || type === "select") return hasTarget(step);
  return type === "drag" || isPointer(step.action);
}

function hasTarget(step: Step): boolean {
  return targetElements(step).length > 0 || referencePoint(step) !== undefined;
}

/** Ids come before boxes, because an element that is scrolled away overlaps others. */
function idsDecide(step: Step, action: Action | undefined): boolean {
  return predictedElement(action) !== undefined && targetElements(step).length > 0;
}

function startsOnTarget(step: Step, action: Action | undefined): boolean {
  if (idsDecide(step, action))
    return targetElements(step).some((id) => id === predictedElement(action));
  const point = pointOf(step, action);
  const boxes = targetBoxes(step);
  if (boxes.length > 0) return inAny(boxes, point);
  return within(step, RADIUS, referencePoint(step), point);
}

function endsNear(step: Step, action: Action | undefined): boolean {
  if (step.action.type !== "drag") return true;
  return action?.type === "drag" && within(step, RADIUS, step.action.to, action.to);
}
