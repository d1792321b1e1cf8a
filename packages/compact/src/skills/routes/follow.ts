import type { Observation } from "@tandem/core/agents";
import { at, mean, range } from "@tandem/core/common";
import {
  type Action,
  actionSchema,
  actionValue,
  type Element,
  hasState,
  placeOf,
} from "@tandem/core/gui";
import type { Route, RouteStep } from "../skill.ts";
import { fill, occurrences, plain, tokensOf } from "../text.ts";
import { readAnswer } from "./answer.ts";
import { isSlotFact, kindOf, slotOf } from "./element-facts.ts";
import { evidenceOn, slotShownBy } from "./evidence.ts";
import { holding, lastingName, nameOf, Page } from "./page.ts";
import { findTarget } from "./target.ts";

/** A route's next action. Where routes differ, the highest `urgency` is taken. */
interface Move {
  action: Action;
  urgency: number;
}

/** Why a route cannot go on, in the user's words. With `search`, the page may yet change. */
interface Obstacle {
  reason: string;
  search?: RouteStep["search"];
}

/** They bring things onto the page, and are no steps of a route. */
export const isLooking = ({ type }: Action): boolean => type === "scroll" || type === "wait";

/** A task may start on a later page of a route, if it has this share of that page's landmarks. */
const SAME_PAGE = 0.9;
/** With less than this share of the usual changes, the last step has not worked. */
const LEAST_OUTCOME = 0.25;
const PATIENCE = { action: { type: "wait" }, times: 1 } as const;

const quoted = (text: string): string => JSON.stringify(text);
const shareOn = (names: readonly string[], page: Page): number => {
  const shown = page.landmarks();
  return mean(names.map((name) => Number(shown.has(name))));
};

/** `target` is the action's target in words, where the history has that. */
function isTaken(
  step: RouteStep,
  values: readonly string[],
  action: Action,
  target?: string | null,
): boolean {
  if (action.type !== step.type) return false;
  const said = plain(actionValue(action));
  if (step.text && !said.includes(plain(fill(step.text, values)))) return false;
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
function progressFrom(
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

function optionFor(text: string, { options }: Element): string | undefined {
  if (!options) return text;
  const wanted = plain(text);
  const same = options.filter((option) => plain(option) === wanted);
  return same.find((option) => option === text) ?? same[0];
}

function missingEvidence(
  facts: readonly string[],
  values: readonly string[],
  page: Page,
): Obstacle | undefined {
  if (facts.length === 0) return undefined;
  const shown = evidenceOn(page);
  const missing = facts.find((fact) => !shown.has(fact));
  if (missing === undefined) return undefined;
  const value = quoted(at(values, slotShownBy(missing)));
  return {
    reason: missing.includes("field")
      ? `The form does not hold ${value} as it was entered.`
      : `The page does not show ${value}.`,
    search: PATIENCE,
  };
}

/** Nothing if the step is done without an action. */
function moveFor(
  step: RouteStep,
  values: readonly string[],
  page: Page,
): Move | Obstacle | undefined {
  const { required = [] } = step.target ?? {};
  const sought = required.filter(isSlotFact).map((fact) => quoted(at(values, slotOf(fact))));
  const what = sought[0] ?? "the control that comes next in the demonstrations";
  const found = step.target && findTarget(step.target, page);
  if (found === "none")
    return { reason: `The page does not have ${what}.`, search: step.search ?? PATIENCE };
  if (found === "several") return { reason: `Several things on the page could be ${what}.` };
  const lacking = missingEvidence(step.evidence, values, page);
  if (lacking) return lacking;
  if (found && step.checks === hasState(found, "checked")) return undefined;

  const given = `${step.appends ? (found?.value ?? "") : ""}${fill(step.text ?? [], values)}`;
  const text = found && step.type === "select" ? optionFor(given, found) : given;
  if (text === undefined) return { reason: `The list has no option ${quoted(given)}.` };
  return {
    action: actionSchema.parse({ type: step.type, text, keys: text, ...(found && placeOf(found)) }),
    urgency: sought.length > 0 || step.checks !== undefined ? 2 : 1,
  };
}

function ending(
  { answer, evidence, outcome }: Route,
  values: readonly string[],
  page: Page,
): Move | Obstacle {
  if (answer) {
    const lacking = missingEvidence(evidence, values, page);
    if (lacking) return lacking;
    const text = readAnswer(answer, page);
    if (text === undefined)
      return { reason: "The page does not show the answer.", search: PATIENCE };
    return { action: { type: "finish", status: "done", text }, urgency: 2 };
  }
  const { appears, vanishes } = outcome;
  const changes =
    appears.length * shareOn(appears, page) + vanishes.length * (1 - shareOn(vanishes, page));
  if (changes >= LEAST_OUTCOME * (appears.length + vanishes.length))
    return { action: { type: "finish", status: "done" }, urgency: 0 };
  return {
    reason: "The last step did not have the effect that it had in the demonstrations.",
    search: PATIENCE,
  };
}

/** A like of the step's target that the instruction names in full, where only a part was taken as the value. */
function longerName({ target }: RouteStep, instruction: string, page: Page): string | undefined {
  const fact = target?.required.find((each) => kindOf(each) === "is");
  if (!target || !fact) return undefined;
  const value = at(page.values, slotOf(fact));
  const likes = page.elements.filter(({ role }) => target.required.includes(`role:${role}`));
  const tokens = tokensOf(instruction);
  return likes
    .map(nameOf)
    .find(
      (name) =>
        holding(name, value) &&
        !page.values.includes(plain(name)) &&
        occurrences(plain(name), tokens).length > 0,
    );
}

/** Nothing if the history has left the route. */
function follow(
  route: Route,
  values: readonly string[],
  observation: Observation,
  page: Page,
): Move | Obstacle | undefined {
  const { steps } = route;
  const entries = range(steps.length + 1).filter((index) => index === 0 || steps[index]?.landmarks);
  const fit = (index: number): number => shareOn(steps[index]?.landmarks ?? [], page);
  const start = observation.history.every(isLooking)
    ? entries.reduce((best, index) => (fit(index) > Math.max(SAME_PAGE, fit(best)) ? index : best))
    : entries
        .map((entry) => progressFrom(entry, route, values, observation))
        .find((next) => next !== undefined);
  if (start === undefined) return undefined;
  for (const step of steps.slice(start)) {
    const longer = longerName(step, observation.instruction, page);
    if (longer)
      return { reason: `I am not sure whether ${quoted(longer)} is the record that is meant.` };
    const move = moveFor(step, values, page);
    if (move) return move;
  }
  return ending(route, values, page);
}

export const giveUp = (text: string): Action => ({ type: "finish", status: "impossible", text });

/** The next action along any route that the history has kept to. It gives up where none goes on. */
export function nextAction(
  routes: readonly Route[],
  values: readonly string[],
  observation: Observation,
): Action {
  const page = new Page(observation.screen, values);
  const results = routes.flatMap((route) => follow(route, values, observation, page) ?? []);
  const [move] = results.filter((each) => "action" in each).sort((a, b) => b.urgency - a.urgency);
  if (move) return move.action;

  const obstacles = results.filter((each) => "reason" in each);
  const { history } = observation;
  const looks = history.length - 1 - history.findLastIndex((action) => !isLooking(action));
  const search = obstacles.find((each) => each.search && looks < each.search.times)?.search;
  return (
    search?.action ?? giveUp(obstacles[0]?.reason ?? "The steps so far follow no demonstration.")
  );
}
