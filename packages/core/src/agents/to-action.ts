import { type Action, actionSchema, type Place } from "../gui/index.ts";
import type { Plan } from "./planner.ts";

/** The action that carries out a plan at a place, or nothing when the two do not make one. */
export function toAction(
  plan: Plan,
  place: Place = {},
  destination = plan.intendedEnd,
): Action | undefined {
  const placed = place.point !== undefined || place.element !== undefined;
  if (plan.description !== "" && !placed) return undefined;
  // The schema keeps only the fields that the type has.
  const { value } = plan;
  const text = plan.type === "finish" ? plan.answer : value;
  return actionSchema.safeParse({
    type: plan.type,
    ...(place.point && { point: place.point }),
    ...(place.element !== undefined && { element: place.element }),
    ...(text !== undefined && { text }),
    to: destination?.point,
    direction: value,
    keys: value,
    status: value,
  }).data;
}
