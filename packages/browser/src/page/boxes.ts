import type { Box, Point } from "@tandem/core/gui";
import { isFrame } from "./dom.ts";

/** The part of a document that shows now, and the part that scrolling could bring into view. */
export interface Clip {
  shown: Box;
  reachable: Box;
}

export function boxOf({ left, top, right, bottom }: DOMRect, [x, y]: Point): Box {
  return [left + x, top + y, right + x, bottom + y];
}

export function intersection(a: Box, b: Box): Box {
  return [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
}

export function union(a: Box, b: Box): Box {
  return [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])];
}

/** Too thin to see. Text for screen readers is commonly kept in a box of one pixel. */
export function isSliver([x1, y1, x2, y2]: Box): boolean {
  return x2 - x1 <= 0 || y2 - y1 <= 0 || (x2 - x1 <= 1 && y2 - y1 <= 1);
}

export function textRects(text: Text): DOMRect[] {
  const range = text.ownerDocument.createRange();
  range.selectNodeContents(text);
  return [...range.getClientRects()];
}

/** Where a frame's document starts, within the document that holds the frame. */
export function frameCorner(frame: Element): Point {
  const { left, top } = frame.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  return [
    left + frame.clientLeft + Number.parseFloat(paddingLeft),
    top + frame.clientTop + Number.parseFloat(paddingTop),
  ];
}

/** Where a document starts, within this window. */
export function originOf(owner: Document): Point {
  const frame = owner === document ? null : owner.defaultView?.frameElement;
  if (!frame) return [0, 0];
  const [x, y] = originOf(frame.ownerDocument);
  const [left, top] = frameCorner(frame);
  return [x + left, y + top];
}

/** The topmost element at a point of this window, inside shadow roots and same-origin frames. */
export function elementAtPoint([x, y]: Point, owner: Document = document): Element | null {
  let hit = owner.elementFromPoint(x, y);
  while (hit?.shadowRoot) {
    const inner = hit.shadowRoot.elementFromPoint(x, y);
    if (!inner || inner === hit) break;
    hit = inner;
  }
  if (!hit || !isFrame(hit) || !hit.contentDocument) return hit;
  const [left, top] = frameCorner(hit);
  return elementAtPoint([x - left, y - top], hit.contentDocument) ?? hit;
}

export function scrolls(overflow: string): boolean {
  return overflow === "auto" || overflow === "scroll";
}

/** Right-to-left text and reversed lists start at the far end of an axis: 0 is across, 1 down. */
export function scrollsBackwards(element: Element, axis: 0 | 1): boolean {
  const { body, scrollingElement } = element.ownerDocument;
  if (element === scrollingElement)
    return axis === 0 && getComputedStyle(body ?? element).direction === "rtl";
  const { direction, display, flexDirection } = getComputedStyle(element);
  const isReversed = (way: string): boolean =>
    display.endsWith("flex") && flexDirection === `${way}-reverse`;
  return axis === 1 ? isReversed("column") : (direction === "rtl") !== isReversed("row");
}

/** What a box that hides or scrolls its overflow leaves of its contents. */
export function clipInside(
  outer: Clip,
  element: Element,
  box: Box,
  overflow: Pick<CSSStyleDeclaration, "overflowX" | "overflowY">,
): Clip {
  const shown: Box = [...outer.shown];
  const reachable: Box = [...outer.reachable];
  const canBeSeen = !isSliver(intersection(box, outer.reachable));
  const axes = [
    [0, 2, overflow.overflowX, element.scrollLeft, element.scrollWidth],
    [1, 3, overflow.overflowY, element.scrollTop, element.scrollHeight],
  ] as const;
  for (const [start, end, rule, scrolled, length] of axes) {
    if (rule === "visible") continue;
    shown[start] = Math.max(shown[start], box[start]);
    shown[end] = Math.min(shown[end], box[end]);
    if (scrolls(rule) && canBeSeen) {
      const from = scrollsBackwards(element, start) ? box[end] - length : box[start];
      reachable[start] = Math.min(box[start], from - scrolled);
      reachable[end] = Math.max(box[end], from - scrolled + length);
    } else {
      reachable[start] = Math.max(reachable[start], box[start]);
      reachable[end] = Math.min(reachable[end], box[end]);
    }
  }
  return { shown, reachable };
}
