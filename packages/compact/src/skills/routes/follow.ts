import type { Observation } from "@tandem/core/agents";
import { at, mean, range } from "@tandem/core/common";
import { type Action, actionSchema, type Element, hasState, placeOf } from "@tandem/core/gui";
import type { Route, RouteStep } from "../skill.ts";
import { occurrences, plain, tokensOf } from "../text.ts";
import { mayGoOn, readAnswer } from "./answer.ts";
import { isSlotFact, kindOf, slotOf } from "./element-facts.ts";
import { evidenceOn, slotShownBy } from "./evidence.ts";
import { holding, nameOf, Page } from "./page.ts";
import { enteredBy, isLooking, progressFrom } from "./progress.ts";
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

function optionFor(text: string, { options }: Element): string | undefined {
  if (!options) return text;
  const wanted = plain(text);
  const same = options.filter((option) => plain(option) === wanted);
  return same.length === 1 ? same[0] : same.find((option) => option === text);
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

  const given = `${step.appends ? (found?.value ?? "") : ""}${enteredBy(step, values)}`;
  const text = found && step.type === "select" ? optionFor(given, found) : given;
  if (text === undefined) return { reason: `The list has no option ${quoted(given)}.` };
  return {
    action: actionSchema.parse({ type: step.type, text, keys: text, ...(found && placeOf(found)) }),
    urgency: sought.length > 0 ? 2 : 1,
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
    if (mayGoOn(answer, page)) return { reason: "The list may go on beyond this page." };
    const text = readAnswer(answer, page);
    if (text === undefined)
      return { reason: "The page does not show the answer.", search: PATIENCE };
    return { action: { type: "finish", status: "done", text }, urgency: 2 };
  }
  const { appears, vanishes, isQuiet } = outcome;
  const alert = page.alerts()[0];
  if (isQuiet && alert) return { reason: `The page says ${quoted(alert)}.` };
  const hasAppeared = appears.length === 0 || shareOn(appears, page) >= LEAST_OUTCOME;
  if (hasAppeared && shareOn(vanishes, page) <= 1 - LEAST_OUTCOME)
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

/** A form for a new record looks much like one for an old record, but for its heading and its contents. */
function startsOn({ landmarks = [], target }: RouteStep, page: Page): boolean {
  const shown = page.landmarks();
  const found = target && findTarget(target, page);
  const isFilled = typeof found === "object" && Boolean(found.value);
  return (
    shareOn(landmarks, page) >= SAME_PAGE &&
    landmarks.every((name) => !name.startsWith("heading:") || shown.has(name)) &&
    !(isFilled && [...(target?.required ?? []), ...(target?.usual ?? [])].includes("state:empty"))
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
  const entries = range(steps.length).filter((index) => steps[index]?.landmarks);
  const start = observation.history.every(isLooking)
    ? (entries.findLast((index) => startsOn(at(steps, index), page)) ?? 0)
    : [0, ...entries]
        .map((entry) => progressFrom(entry, route, values, observation))
        .find((next) => next !== undefined);
  if (start === undefined) return undefined;
  const last = steps[start - 1];
  const box = last?.checks !== undefined && last.target && findTarget(last.target, page);
  if (typeof box === "object" && hasState(box, "checked") !== last?.checks)
    return { reason: "A checkbox did not change when it was clicked." };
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
