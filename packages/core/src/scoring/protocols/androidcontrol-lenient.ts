import type { Box } from "../../gui/index.ts";
import { inAny, referencePoint, targetBoxes, within } from "../place.ts";
import type { OfflineProtocol } from "../protocol.ts";
import { eitherContains } from "../text.ts";
import { distanceGaps, judgeTouch, type TouchRule } from "./touch-rule.ts";

const RADIUS = 0.04;
/** Added on each side, as a share of the box's size: 1.2 times in all. */
const MARGIN = 0.1;

const rule: TouchRule = {
  hits: (step, point) =>
    inAny(targetBoxes(step).map(scaled), point) ||
    within(step, RADIUS, referencePoint(step), point),
  textMatches: (reference, predicted) =>
    eitherContains(reference.toLowerCase(), predicted.toLowerCase()),
};

export const androidControlLenient: OfflineProtocol = {
  name: "androidcontrol-lenient",
  version: 1,
  description: "After Qwen and UI-S1: a click in any enlarged candidate box; text by containment.",
  headline: { over: "steps" },
  judge: (step, action) => judgeTouch(rule, step, action),
  gaps: distanceGaps,
};

function scaled([x1, y1, x2, y2]: Box): Box {
  const across = (x2 - x1) * MARGIN;
  const down = (y2 - y1) * MARGIN;
  return [x1 - across, y1 - down, x2 + across, y2 + down];
}
