import {
  type Action,
  type Box,
  centre,
  type Element,
  elementAt,
  type Point,
  type Screen,
} from "@tandem/core/gui";
import type { ReactNode } from "react";
import { BoxMark, PathMark, PointMark } from "./marks.tsx";

/** The element that an action names, or else the one under its point. */
export function targetOf(action: Action, { elements = [] }: Screen): Element | undefined {
  if ("element" in action && action.element !== undefined) {
    return elements.find(({ id }) => id === action.element);
  }
  return "point" in action && action.point ? elementAt(elements, action.point) : undefined;
}

/** The action's own point, or else the middle of its element. */
export function pointOf(action: Action, screen: Screen): Point | undefined {
  const box = targetOf(action, screen)?.box;
  return ("point" in action ? action.point : undefined) ?? (box && centre(box));
}

/** The action's points as boxes of no size, for `ScreenView`'s focus. */
export function spotsOf(action: Action): Box[] {
  const points = [
    "point" in action ? action.point : undefined,
    "to" in action ? action.to : undefined,
  ];
  return points.flatMap((point): Box[] => (point ? [[...point, ...point]] : []));
}

export function ActionMarks({
  action,
  screen,
  colour,
}: {
  action: Action;
  screen: Screen;
  colour?: string;
}): ReactNode {
  const box = targetOf(action, screen)?.box;
  const point = pointOf(action, screen);
  return (
    <>
      {box && <BoxMark box={box} colour={colour} />}
      {action.type === "drag" && <PathMark from={action.point} to={action.to} colour={colour} />}
      {point && <PointMark point={point} colour={colour} />}
    </>
  );
}
