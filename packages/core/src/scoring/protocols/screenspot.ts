import { inAny, lacksPoint, pointOf, targetBoxes } from "../place.ts";
import type { OfflineProtocol } from "../protocol.ts";
import { verdictOf } from "../verdict.ts";

export const screenspot: OfflineProtocol = {
  name: "screenspot",
  version: 1,
  description: "The point is in the target box, whatever the action's type.",
  headline: { over: "steps" },

  judge(step, action) {
    const place = inAny(targetBoxes(step), pointOf(step, action));
    const typeCorrect = action?.type === step.action.type;
    return { ...verdictOf({ type: true, place, value: true }), typeCorrect };
  },

  gaps: (step, action) => ({
    withoutTarget: targetBoxes(step).length === 0,
    unresolved: lacksPoint(step, action),
  }),
};
