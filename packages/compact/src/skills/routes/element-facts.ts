import { type Element, hasState } from "@tandem/core/gui";
import { plain } from "../text.ts";
import { holding, isEntry, lastingName, nameOf, type Page, plainNamesOf } from "./page.ts";

/**
 * A fact is `kind:detail`. These kinds say that an element is, or stands by, a value of the
 * instruction, from the closest tie to the loosest. Their detail is the slot's number.
 */
export const SLOT_KINDS = [
  "is",
  "row-is",
  "has-apart",
  "has",
  "row-has-apart",
  "row-has",
  "follows",
];

/** The other kinds, from what says the most about an element to what says the least. */
export const FACT_KINDS = [
  ...["role", "name", "row", "exact", "description", "before", "mate", "word", "hint"],
  ...["heading", "column", "after", "state"],
];

export const kindOf = (fact: string): string => fact.slice(0, fact.indexOf(":"));
export const isSlotFact = (fact: string): boolean => SLOT_KINDS.includes(kindOf(fact));
export const slotOf = (fact: string): number => Number(fact.slice(fact.indexOf(":") + 1));

/** A larger group is a form or a panel, whose parts say little about each other. */
const LARGEST_ROW = 16;

/** Empty cells are not listed, so only a row's first few keep their place. */
const KEY_COLUMNS = 3;

/** In which column of its row a value stands: order 120 is not the order of 120 pieces. */
function keyFacts(element: Element, page: Page): string[] {
  const first = page.rowOf(element).slice(0, KEY_COLUMNS);
  return page.values.flatMap((value, slot) =>
    first.flatMap((mate, column) => {
      const isKey = mate !== element && ["cell", "link"].includes(mate.role ?? "");
      return isKey && plainNamesOf(mate).includes(value) ? `key:${slot} ${column}` : [];
    }),
  );
}

function slotFacts(element: Element, previous: Element | undefined, page: Page): string[] {
  const mates = page.rowOf(element).filter((mate) => mate !== element);
  const held = (kind: string, texts: readonly (string | undefined)[], value: string): string[] => {
    const ways = texts.map((text) => holding(text, value));
    return [ways.some(Boolean) ? kind : [], ways.includes("apart") ? `${kind}-apart` : []].flat();
  };
  return page.values.flatMap((value, slot) => {
    const is = (each: Element): boolean => plainNamesOf(each).includes(value);
    const near = mates.filter((mate) => plainNamesOf(mate).some((name) => name.includes(value)));
    const texts = near.flatMap(({ label, text }) => [label, text]);
    return [
      is(element) ? "is" : [],
      held("has", [element.label, element.text], value),
      near.some(is) || mates.some((mate) => mate.value && plain(mate.value) === value)
        ? "row-is"
        : [],
      held("row-has", [element.row, ...texts], value),
      previous && is(previous) && mates.length === 0 ? "follows" : [],
    ]
      .flat()
      .map((kind) => `${kind}:${slot}`);
  });
}

/** All that is true of an element, in terms that may also be true of it with other values. */
export function factsOf(element: Element, page: Page): Set<string> {
  const index = page.elements.indexOf(element);
  const [previous, next] = [page.elements[index - 1], page.elements[index + 1]];
  const heading = page.elements.findLast((each, at) => at < index && each.role === "heading");
  const row = page.rowOf(element);
  const isValue = (name: string): boolean =>
    page.values.some((value) => holding(name, value) !== undefined);
  /** A name that holds a value says nothing of the next instruction. */
  const named = (kind: string, name = ""): string[] =>
    name && !isValue(name) ? [`${kind}:${lastingName(name)}`] : [];
  const name = nameOf(element);
  const isNamed = isEntry(element) || !isValue(name);
  const valueWords = page.values.flatMap((value) => lastingName(value).split(" "));
  const words = name ? lastingName(name).split(" ") : [];
  const mates = row.length > LARGEST_ROW ? [] : row.filter((mate) => mate !== element);
  return new Set([
    `role:${element.role}`,
    ...(isNamed ? [`name:${lastingName(name)}`, `exact:${plain(name).slice(0, 120)}`] : []),
    ...words.flatMap((word) => (valueWords.includes(word) ? [] : `word:${word}`)),
    ...named("description", element.description === element.text ? "" : element.description),
    ...named("row", element.row),
    ...named("before", previous && nameOf(previous)),
    ...named("after", next && nameOf(next)),
    ...named("heading", heading && nameOf(heading)),
    ...mates.flatMap((mate) => named("mate", nameOf(mate))),
    ...(element.hints ?? []).map((hint) => `hint:${hint}`),
    ...(mates.length > 0 ? [`column:${row.indexOf(element)}`] : []),
    ...(hasState(element, "focused") ? ["state:focused"] : []),
    ...(hasState(element, "covered") ? [] : ["state:uncovered"]),
    ...(isEntry(element) && !element.value ? ["state:empty"] : []),
    ...slotFacts(element, previous, page),
    ...keyFacts(element, page),
  ]);
}

/** Those of the first set that all of them have. */
export function common(sets: readonly ReadonlySet<string>[]): string[] {
  return [...(sets[0] ?? [])].filter((fact) => sets.every((set) => set.has(fact)));
}
