import { type Action, actionValue, type Point } from "@tandem/core/gui";
import { quoted } from "#ui/format.ts";

const place = (point: Point): string => point.map(Math.round).join(", ");

/** Such as `type “ada” at 80, 34`. */
export function actionText(action: Action): string {
  return [
    action.type,
    quoted(actionValue(action)),
    "element" in action && action.element !== undefined && `on element ${action.element}`,
    "point" in action && action.point && `at ${place(action.point)}`,
    action.type === "drag" && `to ${place(action.to)}`,
  ]
    .filter(Boolean)
    .join(" ");
}
