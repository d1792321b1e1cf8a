import { at } from "@tandem/core/common";
import { type Element, hasState } from "@tandem/core/gui";
import type { Answer } from "../skill.ts";
import { occurrences, plain, textOf, tokensOf } from "../text.ts";
import { common, factsOf, isSlotFact } from "./element-facts.ts";
import { isEntry, lastingName, nameOf, type Page } from "./page.ts";
import { candidatesFor, findTarget, learnTarget, type Sighting } from "./target.ts";

/** A demonstration's answer, and the screen on which it was given. */
export interface GivenAnswer {
  text: string;
  page: Page;
}

const contentOf = (element: Element): string =>
  (isEntry(element) ? element.value : (element.text ?? element.label)) ?? "";

/** The controls that come after the last counted row, where a list has those for its other pages. */
function controlsBelow(required: readonly string[], page: Page): string[] {
  const last = candidatesFor(required, page).at(-1);
  const end = last && page.rowOf(last.element).at(-1);
  return (end ? page.elements.slice(page.elements.indexOf(end) + 1) : [])
    .filter((each) => ["link", "button"].includes(each.role ?? "") && !hasState(each, "disabled"))
    .map((each) => `${each.role}:${lastingName(nameOf(each))}`);
}

/** Whether a list to count is as long as any that was shown, and has a control below it that none had. */
export function mayGoOn(answer: Answer, page: Page): boolean {
  return (
    answer.kind === "count" &&
    candidatesFor(answer.required, page).length >= answer.most &&
    controlsBelow(answer.required, page).some((name) => !answer.below.includes(name))
  );
}

/** Nothing if the screen does not show it. */
export function readAnswer(answer: Answer, page: Page): string | undefined {
  if (answer.kind === "count") return String(candidatesFor(answer.required, page).length);
  const found = findTarget(answer.target, page);
  if (typeof found === "string") return undefined;
  const { skip, take } = answer;
  const content = contentOf(found);
  const tokens = tokensOf(content);
  const last = Math.min(take > 0 ? skip + take : tokens.length + take, tokens.length) - 1;
  return last < skip ? undefined : textOf(content, tokens, { first: skip, last });
}

export function elementsShowing({ text, page }: GivenAnswer): Element[] {
  const wanted = plain(text);
  return page.elements.filter((element) => {
    const content = contentOf(element);
    return plain(content).includes(wanted) && occurrences(wanted, tokensOf(content)).length > 0;
  });
}

/** So many elements of the first screen are tried as the answer's place. */
const PLACES_TRIED = 12;

function textRules(given: readonly GivenAnswer[]): Answer[] {
  const places = given.map((each) =>
    elementsShowing(each).map((element) => {
      return { element, page: each.page, facts: factsOf(element, each.page) };
    }),
  );
  if (places.some(({ length }) => length === 0)) return [];
  const rules = at(places, 0)
    .slice(0, PLACES_TRIED)
    .flatMap(({ element, facts }) => {
      const shared = (other: { facts: Set<string> }): number => common([facts, other.facts]).length;
      const sightings: Sighting[] = places.map((own) =>
        own.reduce((best, other) => (shared(other) > shared(best) ? other : best)),
      );
      const tokens = tokensOf(contentOf(element));
      const wanted = at(given, 0).text;
      const isWhole = plain(contentOf(element)) === plain(wanted);
      const target = learnTarget(sightings, isWhole);
      const span = isWhole
        ? { first: 0, last: tokens.length - 1 }
        : at(occurrences(plain(wanted), tokens), 0);
      const takes = [span.last + 1 - tokens.length, span.last + 1 - span.first];
      // One word at the start of a text is more likely "3 results" than all but the last word.
      if (!isWhole && span.first === span.last) takes.reverse();
      return takes.map((take) => ({ kind: "text", target, skip: span.first, take }) as const);
    });
  // A place that the instruction's values lead to, or that needs no position, is the safer one.
  const merit = ({ target }: (typeof rules)[number]): number =>
    2 * Number(target.required.some(isSlotFact)) + Number(target.position === undefined);
  return rules.sort((a, b) => merit(b) - merit(a));
}

/** "How many?", where the page gives no total: the elements of one sort, such as a row's checkbox. */
function countRules(given: readonly GivenAnswer[]): Answer[] {
  const counts = given.map(({ text }) => Number(text));
  if (!counts.every(Number.isInteger) || new Set(counts).size < 2) return [];
  const most = Math.max(...counts);
  const { page } = at(given, counts.indexOf(most));
  const sorts = page.elements.flatMap((element) => {
    const [role = "", ...facts] = factsOf(element, page);
    return facts.filter((fact) => /^(name|hint|is):/.test(fact)).map((fact) => `${role}\n${fact}`);
  });
  const isAsMany = (sort: string): boolean =>
    sorts.filter((other) => other === sort).length === most;
  return [...new Set(sorts)].filter(isAsMany).map((sort) => {
    const required = sort.split("\n");
    const below = new Set(given.flatMap((each) => controlsBelow(required, each.page)));
    return { kind: "count", required, most, below: [...below] };
  });
}

/** The first rule that gives every demonstration's answer, if any does. */
export function learnAnswer(given: readonly GivenAnswer[]): Answer | undefined {
  const isRight = (rule: Answer): boolean =>
    given.every(({ text, page }) => plain(readAnswer(rule, page)) === plain(text));
  return textRules(given).find(isRight) ?? countRules(given).find(isRight);
}
