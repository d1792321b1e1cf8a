import { at, groupBy } from "@tandem/core/common";
import { actionValue, hasState } from "@tandem/core/gui";
import { learnAnswer } from "../routes/answer.ts";
import { common, factsOf, isSlotFact, kindOf, slotOf } from "../routes/element-facts.ts";
import { evidenceOn, slotShownBy } from "../routes/evidence.ts";
import { isToggle, Page } from "../routes/page.ts";
import { learnTarget } from "../routes/target.ts";
import type { Route, RouteStep } from "../skill.ts";
import {
  occurrences,
  overlap,
  type Pattern,
  patternOf,
  plain,
  type Span,
  tokensOf,
} from "../text.ts";
import type { BoundDemonstration, ShownMove } from "./demonstration.ts";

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
  // People stop typing a name once the search has found it.
  const begun = values.findIndex(
    (value) => text.length > 1 && plain(value).startsWith(plain(text)),
  );
  const pattern: Pattern =
    spans.length === 0 && begun >= 0 ? [begun] : patternOf(text, tokens, spans);
  return {
    text: pattern,
    ...(appends && spans.length > 0 && { appends }),
    ...(appends && spans.length === 0 && { text: [whole] }),
  };
}

function checksOf(moves: readonly ShownMove[]): boolean | undefined {
  const states = moves.map(({ action, target }) =>
    action.type === "click" && target && isToggle(target)
      ? !hasState(target, "checked")
      : undefined,
  );
  return new Set(states).size === 1 ? states[0] : undefined;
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

function outcomeOf(last: readonly Page[], final: readonly Page[]): Route["outcome"] {
  const [before, after] = [last, final].map((pages) => pages.map((page) => page.landmarks()));
  const only = (here: Set<string>[] = [], there: Set<string>[] = []): string[] =>
    common(here)
      .filter((name) => !there.some((names) => names.has(name)))
      .slice(0, MOST_LANDMARKS);
  // One demonstration cannot tell a page's own names from its record's.
  if (final.length < 2 || last.length === 0) return { appears: [], vanishes: [] };
  return { appears: only(after, before), vanishes: only(before, after) };
}

/** One route from demonstrations that took the same steps. Nothing if their answer is not on the screen. */
export function learnRoute(shown: readonly BoundDemonstration[]): Route | undefined {
  const steps: RouteStep[] = [];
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
    steps.push({
      type: first.action.type,
      target: sightings.length > 0 ? learnTarget(sightings) : undefined,
      ...entryOf(first, at(shown, 0).values),
      checks: checksOf(moves),
      search: searchOf(moves),
      evidence: evidenceFor(pages, earlier, steps),
      landmarks: isOnTheWay
        ? common(pages.map((page) => page.landmarks())).slice(0, MOST_LANDMARKS)
        : undefined,
    });
    earlier = pages;
  }

  const ends = shown.flatMap(({ end, values }) =>
    end ? { text: end.action.text ?? "", page: new Page(end.screen, values) } : [],
  );
  const final = ends.map(({ page }) => page);
  const route = {
    steps,
    evidence: [],
    outcome: outcomeOf(earlier, final),
    demonstrations: shown.length,
  };
  if (!ends.some(({ text }) => plain(text))) return route;
  const answer = learnAnswer(ends);
  return answer && { ...route, answer, evidence: evidenceFor(final, earlier, steps) };
}

/** Tells which demonstrations took the same steps. */
export class Outliner {
  /** Names that several demonstrations aimed at, and so the app's own rather than a record's. */
  private readonly lasting: Set<string>;

  constructor(all: readonly BoundDemonstration[]) {
    const names = all.flatMap((shown) => [
      ...new Set(shown.moves.map((move) => Outliner.describe(move, shown.values).name)),
    ]);
    const uses = groupBy(names, (name) => name);
    this.lasting = new Set(names.filter((name) => uses.get(name)?.length !== 1));
  }

  private static describe(
    { target, screen }: ShownMove,
    values: readonly string[],
  ): { name: string; slots: string[] } {
    const facts = target ? [...factsOf(target, new Page(screen, values))] : [];
    return {
      name: facts.find((fact) => kindOf(fact) === "exact") ?? "",
      slots: facts.filter(isSlotFact),
    };
  }

  /** With `anyName`, steps may differ in a name that no other demonstration has. */
  outline(
    { moves, values }: BoundDemonstration,
    { anyName = false, anyText = false } = {},
  ): string {
    const steps = moves.map((move) => {
      const { name, slots } = Outliner.describe(move, values);
      const isFree = !this.lasting.has(name) && (anyName || slots.length > 0);
      const own = name ? undefined : slots.find((fact) => kindOf(fact) === "has");
      const entry = anyText ? undefined : entryOf(move, values);
      return [move.action.type, move.target?.role, own ?? (isFree ? "" : name), entry];
    });
    return JSON.stringify(steps);
  }
}
