import {
  type Box,
  centre,
  type Direction,
  directions,
  type Element,
  hasState,
  headings,
  type Point,
  type Screen,
} from "../gui/index.ts";

/** A way to drag an element: a little to one side, from corner to corner, or onto another. */
export type Stroke = { way: Direction | "across" } | { way: "onto"; element: Element };

/** A short drag covers this share of the screen's shorter side. */
const SHORT_SHARE = 1 / 8;
/** A list makes room only once the pointer has passed an item's middle. */
const OVERSHOOT_PIXELS = 2;
const pressedRoles = new Set(["button", "link", "checkbox", "radio", "tab", "menuitem", "region"]);

/** In view, and neither a field nor something that is only there to be pressed. */
export function isMovable(element: Element): boolean {
  return (
    element.box !== undefined &&
    element.options === undefined &&
    !pressedRoles.has(element.role ?? "") &&
    !hasState(element, "editable") &&
    !hasState(element, "disabled") &&
    !hasState(element, "offscreen")
  );
}

export function strokesAmong(elements: readonly Element[]): Stroke[] {
  return [
    ...[...directions, "across" as const].map((way) => ({ way })),
    ...elements.filter(isMovable).map((element): Stroke => ({ way: "onto", element })),
  ];
}

/** Where a stroke that begins on this box starts and ends. */
export function endsOf(
  stroke: Stroke,
  box: Box,
  { width = 1000, height = 1000 }: Screen,
): { point: Point; to: Point } {
  const onScreen = ([x, y]: Point): Point => [
    Math.max(0, Math.min(x, width - 1)),
    Math.max(0, Math.min(y, height - 1)),
  ];
  if (stroke.way === "across") {
    const [x1, y1, x2, y2] = box;
    return { point: onScreen([x1 + 1, y1 + 1]), to: onScreen([x2 - 1, y2 - 1]) };
  }
  const [x, y] = centre(box);
  if (stroke.way === "onto") {
    const [toX, toY] = centre(stroke.element.box ?? box);
    const past = (from: number, to: number): number => to + OVERSHOOT_PIXELS * Math.sign(to - from);
    return { point: [x, y], to: onScreen([past(x, toX), past(y, toY)]) };
  }
  const [across, down] = headings[stroke.way];
  const length = Math.round(SHORT_SHARE * Math.min(width, height));
  return { point: [x, y], to: onScreen([x + across * length, y + down * length]) };
}

/** The ways in which an element has more to show. */
export function scrollsOf({ scrolled }: Element): Direction[] {
  if (scrolled === undefined) return [];
  return [...(scrolled > 0 ? ["up" as const] : []), ...(scrolled < 1 ? ["down" as const] : [])];
}
