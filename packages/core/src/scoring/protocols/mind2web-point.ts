import type { Action, Box, Step } from "../../gui/index.ts";
import { inAny, lacksPoint, pointOf, targetBoxes } from "../place.ts";
import type { OfflineProtocol } from "../protocol.ts";
import { tokenF1, tokens } from "../text.ts";
import { operationOf, operationVerdict } from "./mind2web-operation.ts";

/** Python's `string.punctuation`. UGround drops any token that is a substring of it. */
const PUNCTUATION = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~";

export const mind2webPoint: OfflineProtocol = {
  name: "mind2web-point",
  version: 1,
  description: "UGround's rule: a point in any positive box, and a lower-cased operation F1 of 1.",
  headline: { over: "episodes" },

  judge: (step, action) =>
    operationVerdict(step, action, {
      place: inAny(positiveBoxes(step), pointOf(step, action)),
      operationF1: action ? tokenF1(words(step.action), words(action)) : 0,
    }),

  gaps: (step, action) => ({
    withoutTarget: positiveBoxes(step).length === 0,
    unresolved: lacksPoint(step, action),
  }),
};

/** An empty list of elements is not filled in from the reference action. */
function positiveBoxes(step: Step): readonly Box[] {
  return step.target?.elements?.length === 0 ? (step.target.boxes ?? []) : targetBoxes(step);
}

function words(action: Action): string[] {
  return tokens(operationOf(action).toLowerCase()).filter((token) => !PUNCTUATION.includes(token));
}
