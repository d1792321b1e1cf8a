import type { Observation } from "@tandem/core/agents";
import { at } from "@tandem/core/common";
import { type Action, actionValue } from "@tandem/core/gui";
import type { Route, RouteStep } from "../skill.ts";
import { fill, plain } from "../text.ts";
import { isSlotFact, kindOf, slotOf } from "./element-facts.ts";
import { lastingName } from "./page.ts";

/** They bring things onto the page, and are no steps of a route. */
export const isLooking = ({ type }: Action): boolean => type === "scroll" || type === "wait";

export function enteredBy({ text = [], word }: RouteStep, values: readonly string[]): string {
  const whole = fill(text, values);
  return word === undefined ? whole : (whole.split(/\s+/).at(word) ?? whole);
}

/** `target` is the action's target in words, where the history has that. */
function isTaken(
  step: RouteStep,
  values: readonly string[],
  action: Action,
  target?: string | null,
): boolean {
  if (action.type !== step.type) return false;
  const said = plain(actionValue(action));
  if (step.text && !said.includes(plain(enteredBy(step, values)))) return false;
  if (!target) return true;
  const named = ` ${lastingName(target.split(" in the row of ")[0] ?? "")} `;
  return (step.target?.required ?? []).every((fact) => {
    const isOwn = kindOf(fact) === "name" || kindOf(fact) === "is";
    const name = isSlotFact(fact)
      ? lastingName(at(values, slotOf(fact)))
      : fact.slice("name:".length);
    // The history cuts a long name, and has none for an element that only a tooltip names.
    const [word = ""] = name.split(" ");
    return (
      !isOwn || !target.includes('"') || !/[\p{L}#]/u.test(word) || named.includes(` ${word} `)
    );
  });
}

/** The place of the next step, if the history so far has followed the route from `entry`. */
export function progressFrom(
  entry: number,
  { steps }: Route,
  values: readonly string[],
  { history, historyTargets }: Observation,
): number | undefined {
  let next = entry;
  for (const [index, action] of history.entries()) {
    if (isLooking(action)) continue;
    const matches = (step?: RouteStep): boolean =>
      step !== undefined && isTaken(step, values, action, historyTargets?.[index]);
    while (!matches(steps[next]) && steps[next]?.checks !== undefined) next++;
    if (!matches(steps[next++])) return undefined;
  }
  return next;
}
