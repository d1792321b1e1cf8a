import { type Action, type Box, contains, type Step } from "../../gui/index.ts";
import { normalisedOffset, referencePoint, screenBoxes, screenSize, within } from "../place.ts";
import type { OfflineProtocol } from "../protocol.ts";
import { distanceGaps, judgeTouch, type TouchRule } from "./touch-rule.ts";

const RADIUS = 0.14;
const LONGEST_TAP = 0.04;
const ORIGIN_SHIFT = 0.7;
const GROWTH = 2.4;

const rule: TouchRule = {
  hits(step, point) {
    const reference = referencePoint(step);
    if (!reference) return false;
    if (within(step, RADIUS, reference, point)) return true;
    return screenBoxes(step)
      .map((box) => enlarged(step, box))
      .some((box) => contains(box, reference) && contains(box, point));
  },
  textMatches: () => true,
};

export const aitw: OfflineProtocol = {
  name: "aitw",
  version: 1,
  description:
    "The official rule: taps near or in one enlarged box; scrolls by axis; text ignored.",
  headline: { over: "strata", noun: "subsets", expected: 5, stratumOf: ({ tags }) => tags?.subset },
  judge: (step, action) => judgeTouch(rule, withGesture(step), action && asGesture(step, action)),
  gaps: (step, action) => distanceGaps(withGesture(step), action),
};

function withGesture(step: Step): Step {
  return { ...step, action: asGesture(step, step.action) };
}

/** The official scorer sees a gesture as a tap, or as a swipe of which only the axis counts. */
function asGesture(step: Step, action: Action): Action {
  if (action.type === "scroll") return swipe(["up", "down"].includes(action.direction));
  if (action.type !== "drag") return action;
  const { point, to } = action;
  if (within(step, LONGEST_TAP, point, to)) return { type: "click", point };
  const [across, down] = normalisedOffset(step, point, to);
  return swipe(Math.abs(down) >= Math.abs(across));
}

function swipe(vertical: boolean): Action {
  return { type: "scroll", direction: vertical ? "down" : "right" };
}

/** Clamping the origin does not shrink the box, so one at the top or left edge reaches further. */
function enlarged(step: Step, [x1, y1, x2, y2]: Box): Box {
  const { width, height } = screenSize(step);
  const left = Math.max(0, x1 - ORIGIN_SHIFT * (x2 - x1));
  const top = Math.max(0, y1 - ORIGIN_SHIFT * (y2 - y1));
  return [
    left,
    top,
    left + Math.min(width, GROWTH * (x2 - x1)),
    top + Math.min(height, GROWTH * (y2 - y1)),
  ];
}
