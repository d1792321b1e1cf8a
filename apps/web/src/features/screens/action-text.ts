import { type Action, actionValue, type Point, type Screen } from "@tandem/core/gui";
import { quoted } from "#ui/format.ts";
import { targetOf } from "./action-marks.tsx";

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

/** Such as `type “ada” on textbox “Name” at 80, 34`. The point tells like elements apart. */
export function actionInWords(action: Action, screen: Screen): string {
  const target = targetOf(action, screen);
  if (!target || action.type === "drag") return actionText(action);
  const name = quoted(target.text || target.label) || target.id;
  const where = "point" in action && action.point && `at ${place(action.point)}`;
  return [action.type, quoted(actionValue(action)), "on", target.role ?? "element", name, where]
    .filter(Boolean)
    .join(" ");
}
