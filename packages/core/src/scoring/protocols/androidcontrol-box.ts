import { type Action, type Box, elementAt, type Step } from "../../gui/index.ts";
import { inAny, lacksPoint, pointOf, referencePoint, screenBoxes, targetBoxes } from "../place.ts";
import type { OfflineProtocol } from "../protocol.ts";
import { verdictOf } from "../verdict.ts";
import { hasPlace, judgeTouch, type TouchRule } from "./touch-rule.ts";

const rule: TouchRule = {
  hits(step, point) {
    const box = smallestBox(step);
    return box !== undefined && inAny([box], point);
  },
  textMatches: (reference, predicted) => reference === predicted,
};

export const androidControlBox: OfflineProtocol = {
  name: "androidcontrol-box",
  version: 1,
  description: "UGround's rule: a click in the smallest box round the reference point; equal text.",
  headline: { over: "steps" },

  judge: (step, action) =>
    tapsInstead(step, action)
      ? verdictOf({ type: true, place: undefined, value: true })
      : judgeTouch(rule, step, action),

  gaps: (step, action) =>
    hasPlace(step)
      ? { withoutTarget: !smallestBox(step), unresolved: lacksPoint(step, action) }
      : {},
};

/** Among the target's boxes, or among the screen's when the step has no target. */
function smallestBox(step: Step): Box | undefined {
  const point = referencePoint(step);
  const given = targetBoxes(step);
  const boxes = given.length > 0 ? given : screenBoxes(step);
  const elements = boxes.map((box) => ({ box }));
  return point && elementAt(elements, point)?.box;
}

/**
 * A click does what `back` or `open_app` does when its element's name holds "back" or the app's,
 * or when it lies in the step's target: UI-S1's copy has the icon's box, but no elements.
 */
function tapsInstead(step: Step, action: Action | undefined): boolean {
  const name = buttonName(step.action);
  if (!name || action?.type !== "click") return false;
  const point = pointOf(step, action);
  if (!point) return false;
  if (inAny(targetBoxes(step), point)) return true;
  const element = elementAt(step.screen?.elements ?? [], point);
  return [element?.text, element?.label].some((own) => own?.toLowerCase().includes(name));
}

function buttonName(reference: Action): string | undefined {
  if (reference.type === "back") return "back";
  return reference.type === "open_app" ? reference.text.toLowerCase() : undefined;
}
