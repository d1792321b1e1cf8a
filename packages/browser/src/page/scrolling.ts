import type { Box, Point } from "@tandem/core/gui";
import { boxOf, intersection, originOf, scrolls } from "./boxes.ts";
import { closest } from "./dom.ts";

/** A clipped box this many times shorter than its contents is a list that a script scrolls. */
const SCRIPTED_RATIO = 2;
/** Anything smaller only cuts a text short. */
const SMALLEST_SCRIPTED_PIXELS = 60;

/** The size in view of the innermost region round a node that scrolls along an axis: 0 is across, 1 down. */
export function scrollingExtent(node: Element, axis: 0 | 1): number | undefined {
  const owner = node.ownerDocument;
  const region = closest(node, (each) => scrollsAlong(each, axis));
  if (!region) {
    const frame = owner === document ? null : owner.defaultView?.frameElement;
    return frame ? scrollingExtent(frame, axis) : undefined;
  }
  const { clientWidth, clientHeight } = region;
  if (region === owner.scrollingElement) return axis === 0 ? clientWidth : clientHeight;
  const viewport: Box = [0, 0, innerWidth, innerHeight];
  const box = boxOf(region.getBoundingClientRect(), originOf(owner));
  const [x1, y1, x2, y2] = intersection(box, viewport);
  return axis === 0 ? x2 - x1 : y2 - y1;
}

function scrollsAlong(element: Element, axis: 0 | 1): boolean {
  const [size, contents]: Point =
    axis === 0
      ? [element.clientWidth, element.scrollWidth]
      : [element.clientHeight, element.scrollHeight];
  if (contents <= size + 1) return false;
  if (element === element.ownerDocument.scrollingElement) return true;
  const overflow = getComputedStyle(element)[axis === 0 ? "overflowX" : "overflowY"];
  const isScripted = size >= SMALLEST_SCRIPTED_PIXELS && contents >= SCRIPTED_RATIO * size;
  return scrolls(overflow) || (overflow === "hidden" && isScripted);
}
