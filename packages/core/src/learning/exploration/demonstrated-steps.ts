import type { Episode, PlayedStep } from "../../agents/index.ts";
import { elementOf, hasState, isTargeted, placeOf, type Step } from "../../gui/index.ts";
import { type Move, routeToSteps } from "./route.ts";

/** A compact model acts on elements, so a point gets the element that it hit, and typing its field. */
function moveOf({ screen, action, refusal }: PlayedStep): Move[] {
  if (!action || refusal) return [];
  const elements = screen.elements ?? [];
  if (action.type === "type" && !isTargeted(action)) {
    // Typing into a target replaces its contents, which is the same only in an empty field.
    const field = elements.find((one) => hasState(one, "focused") && hasState(one, "editable"));
    return [{ screen, action: field && !field.value ? { ...action, ...placeOf(field) } : action }];
  }
  const element = action.type === "drag" ? undefined : elementOf(action, elements)?.id;
  return [{ screen, action: { ...action, ...(element !== undefined && { element }) } }];
}

/** A successful episode as steps to learn from, without the actions that the page refused. */
export function demonstratedSteps({ steps, ...episode }: Episode): Step[] {
  return routeToSteps({ ...episode, moves: steps.flatMap(moveOf) });
}
