import { area, type Box } from "./geometry.ts";

/** The part that two boxes share, if it has an area. */
export function intersect(a: Box, b: Box): Box | undefined {
  const [x1, y1] = [Math.max(a[0], b[0]), Math.max(a[1], b[1])];
  const [x2, y2] = [Math.min(a[2], b[2]), Math.min(a[3], b[3])];
  return x1 < x2 && y1 < y2 ? [x1, y1, x2, y2] : undefined;
}

export function sharedArea(a: Box, b: Box): number {
  const shared = intersect(a, b);
  return shared ? area(shared) : 0;
}

export function widthOf([x1, , x2]: Box): number {
  return x2 - x1;
}

export function heightOf([, y1, , y2]: Box): number {
  return y2 - y1;
}

export function enclose(a: Box, b: Box): Box {
  return [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])];
}

/** Intersection over union. */
export function overlap(a: Box, b: Box): number {
  const shared = sharedArea(a, b);
  return shared / (area(a) + area(b) - shared);
}

/** Non-maximum suppression: from boxes in order of merit, the first `count` that repeat no earlier one. */
export function distinctBoxes(boxes: readonly Box[], count: number): Box[] {
  const kept: Box[] = [];
  for (const box of boxes) {
    if (kept.length === count) break;
    if (kept.every((other) => overlap(box, other) < 0.5)) kept.push(box);
  }
  return kept;
}

/** Row by row. A box belongs to the row of the first box that holds its middle, if they are alike in height. */
export function inReadingOrder(boxes: readonly Box[]): Box[] {
  const rows: { first: Box; members: Box[] }[] = [];
  for (const box of boxes.toSorted((a, b) => a[1] - b[1])) {
    const middle = (box[1] + box[3]) / 2;
    const row = rows.find(({ first }) => middle < first[3] && heightOf(first) < 3 * heightOf(box));
    if (row) row.members.push(box);
    else rows.push({ first: box, members: [box] });
  }
  return rows.flatMap(({ members }) => members.toSorted((a, b) => a[0] - b[0]));
}
