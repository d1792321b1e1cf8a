import { at } from "@tandem/core/common";
import { actionValue } from "@tandem/core/gui";
import { learnAnswer } from "../routes/answer.ts";
import { common, isSlotFact, slotOf } from "../routes/element-facts.ts";
import { evidenceOn, slotShownBy } from "../routes/evidence.ts";
import { nameOf, Page } from "../routes/page.ts";
import { learnTarget } from "../routes/target.ts";
import type { Route, RouteStep } from "../skill.ts";
import { occurrences, overlap, patternOf, plain, type Span, tokensOf } from "../text.ts";
import { type BoundDemonstration, checksOf, type ShownMove } from "./demonstration.ts";

/** What a move enters, with slots for the instruction's values. */
export function entryOf(
  { action, target }: ShownMove,
  values: readonly string[],
): Pick<RouteStep, "text" | "appends"> {
  if (!("text" in action || action.type === "key")) return {};
  const whole = actionValue(action);
  if (action.type === "key") return { text: [whole] };
  const slot = values.findIndex((value) => plain(value) === plain(whole));
  if (slot >= 0) return { text: [slot] };

  const before = action.type === "type" ? target?.value : undefined;
  const appends = Boolean(before && whole.startsWith(before) && whole !== before);
  const text = appends ? whole.slice(before?.length) : whole;
  const tokens = tokensOf(text);
  const spans: (Span & { slot: number })[] = [];
  for (const [slot, value] of [...values.entries()].sort((a, b) => b[1].length - a[1].length)) {
    for (const span of occurrences(plain(value), tokens))
      if (!spans.some((other) => overlap(span, other))) spans.push({ ...span, slot });
  }
  if (appends && spans.length === 0) return { text: [whole] };
  return { text: patternOf(text, tokens, spans), ...(appends && { appends }) };
}

/** Twice as far as the longest search that was shown. */
function searchOf(moves: readonly ShownMove[]): RouteStep["search"] {
  const longest = moves.map(({ looks }) => looks).reduce((a, b) => (b.length > a.length ? b : a));
  const action = longest.findLast(({ type }) => type === "scroll") ?? longest[0];
  return action && { action, times: 2 * longest.length };
}

function slotsUsedBy({ text = [], target }: RouteStep): { entered: number[]; sought: number[] } {
  return {
    entered: text.filter((piece) => typeof piece === "number"),
    sought: (target?.required ?? []).filter(isSlotFact).map(slotOf),
  };
}

/**
 * What every demonstration's screen showed of the values that had been used. What the screen showed
 * before as well counts only if it counted then: a short list has most records on it by chance.
 */
function evidenceFor(
  pages: readonly Page[],
  earlier: readonly Page[],
  steps: readonly RouteStep[],
): string[] {
  const used = steps.map(slotsUsedBy);
  const before = earlier.map(evidenceOn);
  const hasMoved = pages.some(({ screen }, index) => screen.url !== earlier[index]?.screen.url);
  return common(pages.map(evidenceOn)).filter((fact) => {
    const slot = slotShownBy(fact);
    const wasSought = used.some(({ sought }) => sought.includes(slot));
    const wasEntered = used.some(({ entered }) => entered.includes(slot));
    const isNew = hasMoved || before.some((facts) => !facts.has(fact));
    return (
      (wasSought || (wasEntered && !fact.endsWith("mentioned"))) &&
      (isNew || wasSought || steps.at(-1)?.evidence.includes(fact))
    );
  });
}

const MOST_LANDMARKS = 80;

/** Of demonstrations that end with the same step. */
function outcomeOf(shown: readonly BoundDemonstration[]): Route["outcome"] {
  const ends = shown.flatMap(({ moves, end }) => {
    const last = moves.at(-1);
    return last && end ? { before: new Page(last.screen), after: new Page(end.screen) } : [];
  });
  const before = ends.map((each) => each.before.landmarks());
  const after = ends.map((each) => each.after.landmarks());
  // One demonstration cannot tell a page's own names from its record's.
  const only = (here: Set<string>[], there: Set<string>[]): string[] =>
    common(ends.length < 2 ? [] : here)
      .filter((name) => !there.some((names) => names.has(name)))
      .slice(0, MOST_LANDMARKS);
  return {
    appears: only(after, before),
    vanishes: only(before, after),
    isQuiet: ends.length > 0 && ends.every((each) => each.after.alerts().length === 0),
  };
}

/**
 * One route from demonstrations that took the same steps, among `all` of their skill. Nothing if
 * their answer is not on the screen.
 */
export function learnRoute(
  shown: readonly BoundDemonstration[],
  all: readonly BoundDemonstration[],
): Route | undefined {
  const steps: RouteStep[] = [];
  const opening = new Page(at(shown, 0).moves[0]?.screen ?? {}).landmarks();
  let earlier: Page[] = [];
  for (const [index, first] of at(shown, 0).moves.entries()) {
    const moves = shown.map((each) => at(each.moves, index));
    const pages = shown.map(({ values }, own) => new Page(at(moves, own).screen, values));
    const sightings = moves.flatMap(({ target }, own) =>
      target ? { element: target, page: at(pages, own) } : [],
    );
    const isOnTheWay = steps.every(
      (step) =>
        step.target?.required.includes("role:link") && slotsUsedBy(step).sought.length === 0,
    );
    const own = common(pages.map((page) => page.landmarks())).filter((name) => !opening.has(name));
    steps.push({
      type: first.action.type,
      target: sightings.length > 0 ? learnTarget(sightings) : undefined,
      ...entryOf(first, at(shown, 0).values),
      word: moves.every(({ word }) => word === first.word) ? first.word : undefined,
      checks: checksOf(first),
      search: searchOf(moves),
      evidence: evidenceFor(pages, earlier, steps),
      landmarks: isOnTheWay && own.length > 0 ? own.slice(0, MOST_LANDMARKS) : undefined,
    });
    earlier = pages;
  }

  const ends = shown.flatMap(({ end, values }) =>
    end ? { text: end.action.text ?? "", page: new Page(end.screen, values) } : [],
  );
  const final = ends.map(({ page }) => page);
  const lastName = ({ moves }: BoundDemonstration): string | undefined => {
    const { target } = moves.at(-1) ?? {};
    return target && nameOf(target);
  };
  const route = {
    steps,
    evidence: [],
    outcome: outcomeOf(all.filter((each) => lastName(each) === lastName(at(shown, 0)))),
    demonstrations: shown.length,
  };
  if (!ends.some(({ text }) => plain(text))) return route;
  const answer = learnAnswer(ends);
  return answer && { ...route, answer, evidence: evidenceFor(final, earlier, steps) };
}
