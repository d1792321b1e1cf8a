import { range } from "@tandem/core/common";
import type { Box, Point } from "@tandem/core/gui";
import { boxOf, intersection, originOf, scrolls } from "./boxes.ts";
import { closest, scopeOf } from "./dom.ts";

/** A clipped box this many times shorter than its contents is a list that a script scrolls. */
const SCRIPTED_RATIO = 2;
/** Anything smaller only cuts a text short. */
const SMALLEST_SCRIPTED_PIXELS = 60;
/** So many points along a region are tested for what covers it. */
const SAMPLES = 40;

/** The size in view of the innermost region round a node that scrolls along an axis: 0 is across, 1 down. */
export function scrollingExtent(node: Element, axis: 0 | 1): number | undefined {
  const owner = node.ownerDocument;
  const region = closest(node, (each) => scrollsAlong(each, axis));
  if (!region) {
    const frame = owner === document ? null : owner.defaultView?.frameElement;
    return frame ? scrollingExtent(frame, axis) : undefined;
  }
  const [x, y] = originOf(owner);
  const box: Box =
    region === owner.scrollingElement
      ? [0, 0, region.clientWidth, region.clientHeight]
      : intersection(boxOf(region.getBoundingClientRect(), [0, 0]), [
          -x,
          -y,
          innerWidth - x,
          innerHeight - y,
        ]);
  return (axis === 0 ? box[2] - box[0] : box[3] - box[1]) * clearShare(region, box, axis);
}

/** The share of a region's length that is neither clipped, nor under a bar that stays in place. */
function clearShare(region: Element, [x1, y1, x2, y2]: Box, axis: 0 | 1): number {
  const staysPut = (element: Element): boolean => {
    const { position, top, bottom, left, right } = getComputedStyle(element);
    const insets = axis === 0 ? [left, right] : [top, bottom];
    return position === "fixed" || (position === "sticky" && insets.some((at) => at !== "auto"));
  };
  const clear = range(SAMPLES).filter((index) => {
    const along = (index + 0.5) / SAMPLES;
    const [across, down] = axis === 0 ? [along, 0.5] : [0.5, along];
    const hit = scopeOf(region).elementFromPoint(x1 + (x2 - x1) * across, y1 + (y2 - y1) * down);
    return closest(hit, (each) => each === region || staysPut(each)) === region;
  });
  // Some virtual lists keep all of their rows in a box that stays in place.
  return clear.length < SAMPLES / 10 ? 1 : clear.length / SAMPLES;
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
