import { inAny, referencePoint, targetBoxes, within } from "../place.ts";
import type { OfflineProtocol } from "../protocol.ts";
import { editSimilarity, eitherContains } from "../text.ts";
import { distanceGaps, judgeTouch, type TouchRule } from "./touch-rule.ts";

const RADIUS = 0.14;
const LEAST_SIMILARITY = 0.5;

const rule: TouchRule = {
  hits: (step, point) =>
    inAny(targetBoxes(step), point) || within(step, RADIUS, referencePoint(step), point),
  textMatches: (reference, predicted) =>
    eitherContains(reference.trim(), predicted.trim()) ||
    editSimilarity(reference.trim(), predicted.trim()) >= LEAST_SIMILARITY,
};

export const guiOdyssey: OfflineProtocol = {
  name: "gui-odyssey",
  version: 1,
  description: "The official rule: a click in the box or near; text by containment or similarity.",
  headline: {
    over: "strata",
    noun: "categories",
    expected: 6,
    stratumOf: ({ tags }) => (tags?.splitRule === "random" ? tags.category : undefined),
  },
  judge: (step, action) => judgeTouch(rule, step, action),
  gaps: distanceGaps,
};
