import { at, groupBy } from "@tandem/core/common";
import { type Element, hasState } from "@tandem/core/gui";
import type { Target } from "../skill.ts";
import {
  common,
  FACT_KINDS,
  factsOf,
  isSlotFact,
  kindOf,
  SLOT_KINDS,
  slotOf,
} from "./element-facts.ts";
import type { Page } from "./page.ts";

/** An element that a demonstration chose. */
export interface Sighting {
  element: Element;
  page: Page;
}

interface Candidate {
  element: Element;
  facts: Set<string>;
}

/** An element with no name or value to be known by must have this share of its usual facts. */
const LEAST_LIKENESS = 0.5;

export function candidatesFor(required: readonly string[], page: Page): Candidate[] {
  return page.elements
    .filter((each) => required.includes(`role:${each.role}`) && !hasState(each, "disabled"))
    .map((element) => ({ element, facts: factsOf(element, page) }))
    .filter(({ facts }) => required.every((fact) => facts.has(fact)));
}

const isRecord = (required: readonly string[]): boolean =>
  required.some((fact) => kindOf(fact) === "is");

/** All that fit best, in reading order. */
function fitting({ required, usual: all }: Target, page: Page): Element[] {
  // Two records of one name differ in their neighbours, which says nothing of which is meant.
  const usual = required.some(isSlotFact) ? all.filter((fact) => /^(hint|state):/.test(fact)) : all;
  const isKnown = required.some((fact) => isSlotFact(fact) || /^name:./.test(fact));
  const scored = candidatesFor(required, page).map(({ element, facts }) => ({
    element,
    likeness: usual.filter((fact) => facts.has(fact)).length,
  }));
  const least = isKnown ? 0 : LEAST_LIKENESS * usual.length;
  const best = Math.max(least, ...scored.map(({ likeness }) => likeness));
  const found = scored.filter(({ likeness }) => likeness === best).map(({ element }) => element);
  // Where a record is linked twice in its row, either link will do.
  const isRepeat = ({ group }: Element, index: number): boolean =>
    group !== undefined && found.findIndex((other) => other.group === group) < index;
  return isRecord(required) ? found.filter((element, index) => !isRepeat(element, index)) : found;
}

/** `several`: more than one fits, as two records of one name do, and no demonstration had to choose. */
export function findTarget(target: Target, page: Page): Element | "none" | "several" {
  const found = fitting(target, page);
  if (found.length <= 1) return found[0] ?? "none";
  return target.position === undefined ? "several" : (found.at(target.position) ?? "several");
}

/** Facts of these kinds change with the page's state, so they are never required. */
const PASSING = ["after", "state"];

/** Of each slot, the closest tie. A value that merely comes before the element proves little. */
function closestTies(facts: readonly string[]): string[] {
  const rank = (fact: string): number => SLOT_KINDS.indexOf(kindOf(fact));
  const ties = facts.filter((fact) => isSlotFact(fact) && kindOf(fact) !== "follows");
  return [...groupBy(ties, slotOf).values()].map((own) =>
    own.reduce((a, b) => (rank(b) < rank(a) ? b : a)),
  );
}

/**
 * Requires an element's role, its name and its values, and then the fewest further facts that tell
 * it from the others on the demonstrations' screens. `isUnnamed` is for one that is read for its text.
 */
export function learnTarget(sightings: readonly Sighting[], isUnnamed = false): Target {
  const stable = common(sightings.map(({ element, page }) => factsOf(element, page))).filter(
    (fact) => !(isUnnamed && /^(name|exact|word):/.test(fact)),
  );
  const ties = closestTies(stable);
  const isKey = (fact: string): boolean => ties.includes(fact.replace(/^key(:\d+) .*/, "row-is$1"));
  const required = [
    ...new Set([...stable.filter((fact) => /^(role|name):/.test(fact) || isKey(fact)), ...ties]),
  ];
  let rivals = sightings.flatMap(({ element, page }) =>
    candidatesFor(required, page).filter((other) => other.element !== element),
  );
  const rank = (fact: string): number => FACT_KINDS.indexOf(kindOf(fact));
  for (const fact of isRecord(required) ? [] : stable.toSorted((a, b) => rank(a) - rank(b))) {
    if (PASSING.includes(kindOf(fact)) || rivals.every(({ facts }) => facts.has(fact))) continue;
    required.push(fact);
    rivals = rivals.filter(({ facts }) => facts.has(fact));
  }
  const target = { required, usual: stable.filter((fact) => !required.includes(fact)) };

  const draws = sightings
    .map(({ element, page }) => ({ element, found: fitting(target, page) }))
    .filter(({ found }) => found.length > 1);
  if (draws.length === 0) return target;
  const { element, found } = at(draws, 0);
  const place = found.indexOf(element);
  const position = [place - found.length, place]
    .sort((a, b) => Math.abs(a + 0.4) - Math.abs(b + 0.4))
    .find((each) => draws.every((draw) => draw.found.at(each) === draw.element));
  return { ...target, position };
}
