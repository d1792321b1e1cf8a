import { referencePoint, within } from "../place.ts";
import type { OfflineProtocol } from "../protocol.ts";
import { tokenF1, tokens } from "../text.ts";
import { distanceGaps, judgeTouch, type TouchRule } from "./touch-rule.ts";

const RADIUS = 0.14;
const F1_TO_EXCEED = 0.5;

const rule: TouchRule = {
  hits: (step, point) => within(step, RADIUS, referencePoint(step), point),
  textMatches: (reference, predicted) =>
    tokenF1(tokens(reference.toLowerCase()), tokens(predicted.toLowerCase())) > F1_TO_EXCEED,
};

export const androidControlDistance: OfflineProtocol = {
  name: "androidcontrol-distance",
  version: 1,
  description: "After OS-Atlas: a click within 14% of the screen; text with token F1 above 0.5.",
  headline: { over: "steps" },
  judge: (step, action) => judgeTouch(rule, step, action),
  gaps: distanceGaps,
};
