import type { Box, Point } from "@tandem/core/gui";
import { boxOf, elementAtPoint, intersection, isSliver, originOf, textRects } from "./boxes.ts";
import { labelsOf } from "./describe.ts";
import { closest, drawnChildren, isText } from "./dom.ts";

/** Fractions of a box to try when its middle belongs to something else. */
const GRID = [0.5, 0.25, 0.75, 0.05, 0.95];

function pointIn([x1, y1, x2, y2]: Box, across: number, down: number): Point {
  return [Math.floor(x1 + (x2 - x1) * across), Math.floor(y1 + (y2 - y1) * down)];
}

/** A page styles a file input by laying it, unseen, over a button. */
function isClearChooser(hit: Element | null): boolean {
  return hit?.matches("input[type=file]") === true && getComputedStyle(hit).opacity === "0";
}

/** The middle first, then the middle of each line (a wrapped link has several), then a grid. */
function* candidates(element: Element, shown: Box): Generator<Point> {
  yield pointIn(shown, 0.5, 0.5);
  const origin = originOf(element.ownerDocument);
  const lines = drawnChildren(element).filter(isText).flatMap(textRects);
  for (const rect of [...lines, ...element.getClientRects()]) {
    const box = intersection(boxOf(rect, origin), shown);
    if (!isSliver(box)) yield pointIn(box, 0.5, 0.5);
  }
  for (const down of GRID) for (const across of GRID) yield pointIn(shown, across, down);
}

/**
 * A point within `shown` where a press lands on the element, if possible not on a part of it that
 * `isSeparate`. Nothing if the element is covered.
 */
export function spotOn(
  element: Element,
  shown: Box,
  isSeparate: (part: Element) => boolean = () => false,
): Point | undefined {
  let onPart: Point | undefined;
  for (const point of candidates(element, shown)) {
    const hit = elementAtPoint(point);
    if (hit === element) return point;
    if (closest(hit, (part) => part === element)) {
      if (closest(hit, (part) => part === element || isSeparate(part)) === element) return point;
      onPart ??= point;
    } else if (labelsOf(element).some((label) => label.contains(hit)) || isClearChooser(hit)) {
      return point;
    } else if (getComputedStyle(element).pointerEvents === "none") {
      // The page means presses to fall through, as with a caption over a shape.
      return point;
    }
  }
  return onPart;
}
