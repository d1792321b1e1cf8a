import { type Action, type Element, elementAt, type Step } from "../../gui/index.ts";
import { pointOf, predictedElement, targetElements } from "../place.ts";
import type { OfflineProtocol } from "../protocol.ts";
import { tokenF1, tokens } from "../text.ts";
import { operationOf, operationVerdict } from "./mind2web-operation.ts";

export const mind2web: OfflineProtocol = {
  name: "mind2web",
  version: 1,
  description:
    "The official rule: a positive element's id, and a case-sensitive operation F1 of 1.",
  headline: { over: "episodes" },

  judge(step, action) {
    const positives = positivesOf(step);
    if (!action || positives.length === 0) {
      return operationVerdict(step, action, { place: false, operationF1: 0 });
    }
    const chosen = chosenElement(step, action);
    return operationVerdict(step, action, {
      place: chosen !== undefined && positives.includes(chosen),
      operationF1: tokenF1(tokens(operationOf(step.action)), tokens(operationOf(action))),
    });
  },

  gaps: (step, action) => ({
    withoutTarget: positivesOf(step).length === 0,
    unresolved:
      predictedElement(action) === undefined &&
      pointOf(step, action) !== undefined &&
      candidates(step).length === 0,
  }),
};

/** An empty list says that there is none, whatever element the reference action names. */
function positivesOf(step: Step): readonly string[] {
  return step.target?.elements ?? targetElements(step);
}

/** The element that the action names, or else the smallest one under its point. */
function chosenElement(step: Step, action: Action): string | undefined {
  const point = pointOf(step, action);
  return predictedElement(action) ?? (point && elementAt(candidates(step), point)?.id);
}

function candidates({ screen }: Step): Element[] {
  return screen?.elements?.filter(({ id, box }) => id !== undefined && box) ?? [];
}
