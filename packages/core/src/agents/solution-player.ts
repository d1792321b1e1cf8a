import type { SolutionStep, SolutionTarget } from "../environments/index.ts";
import { type Action, type Element, hasState, placeOf, type Screen } from "../gui/index.ts";
import type { Decision } from "./episode.ts";
import type { Policy } from "./policy.ts";

const GIVE_UP: Action = { type: "finish", status: "impossible" };
const PRESSES = ["click", "double_click", "right_click", "hover"] as const;

/** Forms end their labels with a colon or a star, and icon fonts add private characters. */
const plain = (words: string): string =>
  words
    .replace(/[\s\p{Co}]/gu, "")
    .replace(/(?<=.)[:*]+$/, "")
    .toLowerCase();

const namesOf = ({ label, text, description }: Element): string[] =>
  [label, text, description].flatMap((name) => (name ? plain(name) : []));

const isNamed = (element: Element, name: string): boolean => namesOf(element).includes(plain(name));

function find(target: SolutionTarget, { elements = [] }: Screen): Element | undefined {
  const { role, name, contains, row, hint, after, nth } = target;
  const mark = after === undefined ? -1 : elements.findIndex((each) => isNamed(each, after));
  if (after !== undefined && mark < 0) return undefined;
  const rows = new Set(
    elements.flatMap((each) => (row !== undefined && isNamed(each, row) && each.group) || []),
  );
  const matches = elements
    .slice(mark + 1)
    .filter(
      (each) =>
        (role === undefined || each.role === role) &&
        (name === undefined || isNamed(each, name)) &&
        (contains === undefined || namesOf(each).some((own) => own.includes(plain(contains)))) &&
        (row === undefined || rows.has(each.group ?? "")) &&
        (hint === undefined || each.hints?.includes(hint)),
    );
  if (nth !== undefined) return matches.at(nth > 0 ? nth - 1 : nth);
  return matches.find((each) => !hasState(each, "covered")) ?? matches[0];
}

/** Nothing if the step is done without an action. */
function decisionOn(step: SolutionStep, screen: Screen): Decision | undefined {
  const on = (target: SolutionTarget, act?: (found: Element) => Action): Decision | undefined => {
    const found = find(target, screen);
    if (found) return act && { action: act(found) };
    if (target.orGiveUp) return { action: GIVE_UP };
    return { output: `Nothing on the screen matches the step ${JSON.stringify(step)}.` };
  };
  const done = (text?: string): Action => ({ type: "finish", status: "done", text });
  const { type, select, key, see, answer } = step;
  for (const press of PRESSES) {
    const target = step[press];
    if (target) return on(target, (found) => ({ type: press, ...placeOf(found) }));
  }
  if (type) return on(type, (found) => ({ type: "type", text: type.text, ...placeOf(found) }));
  if (select)
    return on(select, (found) =>
      select.orGiveUp && !found.options?.some((option) => plain(option) === plain(select.text))
        ? GIVE_UP
        : { type: "select", text: select.text, ...placeOf(found) },
    );
  if (key !== undefined) return { action: { type: "key", keys: key } };
  if (see) return on(see);
  if (typeof answer === "string") return { action: done(answer) };
  if (answer) return on(answer, ({ value, text, label }) => done(value ?? text ?? label));
  return { action: GIVE_UP };
}

/** Plays one episode's solution, and then finishes. It is stuck where a step's target is missing. */
export function solutionPolicy(solution: {
  steps: readonly SolutionStep[];
  answer?: string;
}): Policy {
  const left = [...solution.steps];
  return {
    avoidRepeats: false,
    async decide({ observation: { screen } }) {
      for (let step = left.shift(); step; step = left.shift()) {
        const decision = decisionOn(step, screen);
        if (decision) return decision;
      }
      return { action: { type: "finish", status: "done", text: solution.answer } };
    },
  };
}
