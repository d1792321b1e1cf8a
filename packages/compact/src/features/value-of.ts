import { at } from "@tandem/core/common";
import { type Action, actionValue, contains, type Point } from "@tandem/core/gui";
import { endsOf } from "@tandem/core/heuristics";
import type { PlannerScene, Subject } from "./planner-scene.ts";
import type { Value } from "./values.ts";

/** A stroke stands for a drag if it moves this much like it, as a share of the drag's length. */
const DRAG_TOLERANCE = 0.5;

/** The column of the `value` head that makes this action of a subject. Nothing if none does. */
export function columnOf(
  action: Action,
  { element, values: columns }: Subject,
  { values, screen }: PlannerScene,
): number | undefined {
  const find = (matches: (value: Value) => boolean): number | undefined =>
    columns.find((column) => matches(at(values, column)));
  const wanted = actionValue(action);

  if (action.type === "drag") {
    const shift = ({ point, to }: { point: Point; to: Point }): Point => [
      to[0] - point[0],
      to[1] - point[1],
    ];
    const [across, down] = shift(action);
    const misses = columns.map((column) => {
      const { stroke } = at(values, column);
      const [x, y] = stroke && element?.box ? shift(endsOf(stroke, element.box, screen)) : [0, 0];
      return Math.hypot(x - across, y - down);
    });
    const least = Math.min(...misses);
    return least <= DRAG_TOLERANCE * Math.hypot(across, down)
      ? columns[misses.indexOf(least)]
      : undefined;
  }
  if (action.type === "scroll") {
    const { point } = action;
    return find(
      ({ text, within }) =>
        text === wanted && (!within || Boolean(point && within.box && contains(within.box, point))),
    );
  }
  const loose = wanted.trim().toLowerCase();
  return (
    find(({ text }) => text === wanted) ??
    find(({ text }) => text === wanted.trim()) ??
    find(({ text }) => text.toLowerCase() === loose)
  );
}
