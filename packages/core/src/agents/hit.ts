import { type Box, contains, type Place, referenceElement, type Step } from "../gui/index.ts";

/**
 * Whether a place is a step's target. Where both sides name elements, the names decide, since
 * the box of an element that is scrolled away overlaps others.
 */
export function hitsTarget({ point, element }: Place, step: Step): boolean {
  const { target, action } = step;
  const own = "element" in action && action.element !== undefined ? [action.element] : [];
  const named = target?.elements?.length ? target.elements : own;
  if (element !== undefined && named.length > 0) return named.includes(element);
  return point !== undefined && referenceBoxes(step).some((box) => contains(box, point));
}

/** The boxes that the step gives for its target, or else that of the element it is aimed at. */
export function referenceBoxes(step: Step): Box[] {
  if (step.target?.boxes?.length) return step.target.boxes;
  const box = referenceElement(step)?.box;
  return box ? [box] : [];
}
