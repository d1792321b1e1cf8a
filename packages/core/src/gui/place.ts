import { z } from "zod";
import { type Action, pointerTypes } from "./action.ts";
import { centre, pointSchema } from "./geometry.ts";
import { type Element, elementAt } from "./screen.ts";
import type { Step } from "./step.ts";

export function placeOf({ id, box }: Element): Place {
  return { ...(box && { point: centre(box) }), ...(id !== undefined && { element: id }) };
}

export function isTargeted(action: Action): boolean {
  if (action.type === "scroll") return false;
  return (
    ("point" in action && action.point !== undefined) ||
    ("element" in action && action.element !== undefined)
  );
}

/** Whether a step's action has a place, even if the step fails to say where. */
export function needsTarget({ action, target }: Step): boolean {
  if (
    isTargeted(action) ||
    action.type === "select" ||
    pointerTypes.some((type) => type === action.type)
  )
    return true;
  return action.type === "type" && target !== undefined;
}

/** The element that an action is aimed at: the one it names, or else the one at its point. */
export function elementOf(action: Action, elements: readonly Element[]): Element | undefined {
  if ("element" in action && action.element !== undefined) {
    return elements.find(({ id }) => id === action.element);
  }
  return isTargeted(action) && "point" in action && action.point
    ? elementAt(elements, action.point)
    : undefined;
}

/** The element that a step's reference action is aimed at, if its screen lists it. */
export function referenceElement({ action, target, screen }: Step): Element | undefined {
  const elements = screen?.elements ?? [];
  const positives = target?.elements ?? [];
  if (positives.length > 0)
    return elements.find(({ id }) => id !== undefined && positives.includes(id));
  const [box] = target?.boxes ?? [];
  return isTargeted(action) || !box
    ? elementOf(action, elements)
    : elementAt(elements, centre(box));
}

/** A place on the screen: a point, an element's id, or both. */
export const placeSchema = z.object({
  point: pointSchema.optional(),
  element: z.string().optional(),
});
export type Place = z.infer<typeof placeSchema>;
