import { type Action, centre, type Element, elementAt, type Screen } from "@tandem/core/gui";
import type { ReactNode } from "react";
import { BoxMark, PathMark, PointMark } from "./marks.tsx";

/** The element that an action names, or else the one under its point. */
export function targetOf(action: Action, { elements = [] }: Screen): Element | undefined {
  if ("element" in action && action.element !== undefined) {
    return elements.find(({ id }) => id === action.element);
  }
  return "point" in action && action.point ? elementAt(elements, action.point) : undefined;
}

export function ActionMarks({ action, screen }: { action: Action; screen: Screen }): ReactNode {
  const box = targetOf(action, screen)?.box;
  const point = ("point" in action ? action.point : undefined) ?? (box && centre(box));
  return (
    <>
      {box && <BoxMark box={box} />}
      {action.type === "drag" && <PathMark from={action.point} to={action.to} />}
      {point && <PointMark point={point} />}
    </>
  );
}
