import { type Action, actionValue } from "./action.ts";
import type { Screen } from "./screen.ts";

/** Equal for screens that differ in nothing but focus and pixels. */
export function screenKey({ elements, image }: Screen): string {
  if (!elements) return image ?? "";
  return JSON.stringify(
    elements.map(({ id, text, value, states, hints, box, colour, scrolled }) => [
      id,
      text,
      value,
      states?.filter((state) => state !== "focused"),
      hints,
      box,
      colour,
      scrolled,
    ]),
  );
}

/** Equal for actions that do the same on one screen. */
export function actionKey(action: Action): string {
  const place = ("element" in action && action.element) || ("point" in action && action.point);
  return JSON.stringify([action.type, place, "to" in action ? action.to : actionValue(action)]);
}
