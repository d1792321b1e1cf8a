import { type Action, actionValue } from "./action.ts";

const RECENT_ACTIONS = 5;

/** `target` says in words what it was aimed at, in place of its point. */
export function describeAction(action: Action, target?: string | null): string {
  const value = actionValue(action);
  const element =
    "element" in action && action.element !== undefined ? `element ${action.element}` : undefined;
  const point =
    "point" in action && action.point ? `(${action.point.map(Math.round).join(", ")})` : undefined;
  const place = target ? `${target}${element ? ` (${element})` : ""}` : (element ?? point);
  return [action.type, value && JSON.stringify(value), place && `at ${place}`]
    .filter(Boolean)
    .join(" ");
}

/** A history in a few lines, for models that read text: the last actions whole, and of older ones what they entered. */
export function summariseHistory(
  history: readonly Action[],
  targets: readonly (string | null)[] = [],
): string {
  if (history.length === 0) return "Nothing has been done yet.";
  const older = history.slice(0, -RECENT_ACTIONS);
  const entered = older.flatMap((action) =>
    action.type === "type" || action.type === "select" ? JSON.stringify(action.text) : [],
  );
  const opening = `Steps 1 to ${older.length} are left out${entered.length > 0 ? `; they entered ${entered.join(", ")}` : ""}.`;
  const recent = history
    .slice(-RECENT_ACTIONS)
    .map(
      (action, index) =>
        `${older.length + index + 1}. ${describeAction(action, targets[older.length + index])}`,
    );
  return [...(older.length > 0 ? [opening] : []), ...recent].join("\n");
}
