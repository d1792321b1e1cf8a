import type { Direction } from "./action.ts";
import type { Point } from "./geometry.ts";

/** The view moves against the finger. A tie between the axes is vertical. */
export function viewDirection([fromX, fromY]: Point, [toX, toY]: Point): Direction {
  if (Math.abs(toX - fromX) > Math.abs(toY - fromY)) return toX < fromX ? "right" : "left";
  return toY < fromY ? "down" : "up";
}
