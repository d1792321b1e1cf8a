import { range } from "@tandem/core/common";
import type { Action, Direction, Point } from "@tandem/core/gui";
import type { Gesture } from "../driver/protocol.ts";
import { scrollDistance } from "../driver/scroll-distance.ts";
import { boxOf, intersection, originOf } from "./boxes.ts";
import { drawnParent } from "./dom.ts";
import { scrollingExtent } from "./scrolling.ts";

/** Less is a slip of the finger. */
const SHORTEST_SCROLL = 8;
/** After a pause this long, scrolling is a new stretch, on a screen that is read anew. */
const PAUSE_MS = 1_000;

/** One stretch of scrolling, which is told as the number of an agent's scrolls that go as far. */
export class Scroll {
  /** Where each box round the node stood at the start, the innermost first. */
  private readonly starts = new Map<Element, Point>();
  private region?: Element;
  private told = "[]";
  private count = 0;
  private lastMoved = performance.now();

  constructor(
    node: Element,
    private readonly point?: Point,
  ) {
    for (let box: Element | null = node; box; box = drawnParent(box))
      this.starts.set(box, [box.scrollLeft, box.scrollTop]);
  }

  static isOnBar(node: Element, { offsetX, offsetY, clientX, clientY }: MouseEvent): boolean {
    const { clientWidth, clientHeight, scrollWidth, scrollHeight } = node;
    const [x, y] =
      node === node.ownerDocument.documentElement ? [clientX, clientY] : [offsetX, offsetY];
    if (clientWidth === 0) return false;
    return (
      (scrollHeight > clientHeight && x >= clientWidth) ||
      (scrollWidth > clientWidth && y >= clientHeight)
    );
  }

  /** Whether more scrolling over this node belongs to the same stretch. */
  goesOn(node: Element): boolean {
    const isPaused = performance.now() - this.lastMoved > PAUSE_MS;
    return !isPaused && (this.region?.contains(node) ?? true);
  }

  /** Nothing while the actions that were last told still stand. */
  update(): Gesture | undefined {
    const moved = [...this.starts].flatMap(([box, [left, top]]) =>
      this.actionsIn(box, [box.scrollLeft - left, box.scrollTop - top]),
    );
    this.lastMoved = performance.now();
    if (JSON.stringify(moved) === this.told) return undefined;
    const replaces = this.count;
    this.told = JSON.stringify(moved);
    this.count = moved.length;
    return { actions: moved, replaces };
  }

  private actionsIn(region: Element, [across, down]: Point): Action[] {
    const axis = Math.abs(across) > Math.abs(down) ? 0 : 1;
    const distance = axis === 0 ? across : down;
    if (Math.abs(distance) < SHORTEST_SCROLL) return [];
    this.region = region;
    const ways: Direction[] = axis === 0 ? ["left", "right"] : ["up", "down"];
    const direction = ways[Number(distance > 0)] ?? "down";
    const step = scrollDistance(
      axis === 0 ? innerWidth : innerHeight,
      scrollingExtent(region, axis),
    );
    // Short of where the person stopped, so as not to pass what they saw. An end cannot be passed.
    const steps = (isAtEnd(region, direction) ? Math.ceil : Math.floor)(Math.abs(distance) / step);
    const point = this.point ?? middleOf(region);
    return range(Math.max(1, steps)).map(() => ({ type: "scroll", direction, point }));
  }
}

function isAtEnd(region: Element, direction: Direction): boolean {
  const { scrollTop, scrollLeft, scrollHeight, scrollWidth, clientHeight, clientWidth } = region;
  const room = {
    up: scrollTop,
    left: scrollLeft,
    down: scrollHeight - clientHeight - scrollTop,
    right: scrollWidth - clientWidth - scrollLeft,
  };
  return room[direction] < 1;
}

function middleOf(region: Element): Point {
  const box = boxOf(region.getBoundingClientRect(), originOf(region.ownerDocument));
  const [x1, y1, x2, y2] = intersection(box, [0, 0, innerWidth, innerHeight]);
  return [Math.round((x1 + x2) / 2), Math.round((y1 + y2) / 2)];
}
