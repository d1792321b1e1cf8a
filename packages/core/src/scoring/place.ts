import {
  type Action,
  ASSUMED_SCREEN,
  type Box,
  centre,
  contains,
  type Point,
  pointerTypes,
  type Step,
} from "../gui/index.ts";

export function screenSize({ screen }: Step): { width: number; height: number } {
  return {
    width: screen?.width ?? ASSUMED_SCREEN.width,
    height: screen?.height ?? ASSUMED_SCREEN.height,
  };
}

export function lacksScreenSize({ screen }: Step): boolean {
  return screen?.width === undefined || screen.height === undefined;
}

/** A click or one of its kin, which mean nothing without a place. */
export function isPointer(action: Action): boolean {
  return pointerTypes.some((type) => type === action.type);
}

export function predictedElement(action: Action | undefined): string | undefined {
  return action && "element" in action ? action.element : undefined;
}

/** Where an action lands: its point, or else the centre of its element. A scroll aims at nothing. */
export function pointOf(step: Step, action: Action | undefined): Point | undefined {
  if (!action || action.type === "scroll") return undefined;
  if ("point" in action && action.point) return action.point;
  const id = predictedElement(action);
  const [box] = id === undefined ? [] : boxesOfElements(step, [id]);
  return box && centre(box);
}

/** Whether an action names an element that the screen cannot turn into a point. */
export function lacksPoint(step: Step, action: Action | undefined): boolean {
  return predictedElement(action) !== undefined && !pointOf(step, action);
}

/** The reference action's point, or else the centre of its first target box. */
export function referencePoint(step: Step): Point | undefined {
  const point = pointOf(step, step.action);
  if (point) return point;
  const [box] = targetBoxes(step);
  return box && centre(box);
}

/** The target's ids, or else the element that the reference action names. */
export function targetElements({ target, action }: Step): readonly string[] {
  if (target?.elements?.length) return target.elements;
  const id = predictedElement(action);
  return id === undefined ? [] : [id];
}

/** The target's boxes, or else those of its elements. */
export function targetBoxes(step: Step): readonly Box[] {
  if (step.target?.boxes?.length) return step.target.boxes;
  const ids = targetElements(step);
  return ids.length === 0 ? [] : boxesOfElements(step, ids);
}

export function screenBoxes({ screen }: Step): Box[] {
  return screen?.elements?.flatMap(({ box }) => (box ? [box] : [])) ?? [];
}

export function inAny(boxes: readonly Box[], point: Point | undefined): boolean {
  return point !== undefined && boxes.some((box) => contains(box, point));
}

/** How far `to` lies from `from`, in screen widths and screen heights. */
export function normalisedOffset(step: Step, from: Point, to: Point): Point {
  const { width, height } = screenSize(step);
  return [(to[0] - from[0]) / width, (to[1] - from[1]) / height];
}

/** Whether two points are at most `limit` apart in normalised distance. */
export function within(
  step: Step,
  limit: number,
  a: Point | undefined,
  b: Point | undefined,
): boolean {
  return a !== undefined && b !== undefined && Math.hypot(...normalisedOffset(step, a, b)) <= limit;
}

function boxesOfElements({ screen }: Step, ids: readonly string[]): Box[] {
  return (screen?.elements ?? [])
    .filter(({ id }) => id !== undefined && ids.includes(id))
    .flatMap(({ box }) => (box ? [box] : []));
}
