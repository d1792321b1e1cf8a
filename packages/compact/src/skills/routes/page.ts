import { groupBy, stemOf } from "@tandem/core/common";
import { type Element, hasState, type Screen } from "@tandem/core/gui";
import { occurrences, plain, tokensOf } from "../text.ts";

/** A longer text is content, and names nothing. */
const LONGEST_NAME = 120;

const spellings = new WeakMap<Element, string[]>();

/** A closed list shows its chosen option, which is no more its name than a field's contents are. */
const showsContents = ({ role }: Element): boolean => role === "combobox";

export const nameOf = (element: Element): string =>
  element.label || (showsContents(element) ? "" : element.text || element.description || "");

/** An element's label, text and description in their plain spelling. */
export function plainNamesOf(element: Element): string[] {
  const { label, text, description } = element;
  const names =
    spellings.get(element) ?? [label, text, description].flatMap((name) => plain(name) || []);
  spellings.set(element, names);
  return names;
}

/** Alike for "match" and "matches", or "entry" and "entries", whose stems differ. */
const numberless = (word: string): string =>
  stemOf(word.replace(/(?<=ch|sh|ss|x)es?$/, "").replace(/ies?$/, "y"));

/** A name without what changes by itself: counts, dates and plurals. Marks count where there is no word. */
export function lastingName(name: string): string {
  const short = name.slice(0, LONGEST_NAME);
  const words = plain(short).replace(/\d+/g, "#").split(" ").map(numberless).join(" ");
  return words || short.trim();
}

/** How a text holds a value: `apart` from its other words, or `among` them. */
export function holding(text: string | undefined, value: string): "apart" | "among" | undefined {
  if (!text || !plain(text).includes(value)) return undefined;
  const tokens = tokensOf(text);
  const places = occurrences(value, tokens);
  const isApart = places.some(
    ({ first, last }) => !tokens[first - 1]?.plain && !tokens[last + 1]?.plain,
  );
  if (isApart) return "apart";
  return places.length > 0 ? "among" : undefined;
}

export const isEntry = (element: Element): boolean =>
  hasState(element, "editable") || element.options !== undefined;

export const isToggle = ({ role = "" }: Element): boolean =>
  ["checkbox", "switch", "menuitemcheckbox"].includes(role);

/** A screen, with one instruction's values. */
export class Page {
  readonly elements: readonly Element[];
  /** In their plain spelling. */
  readonly values: readonly string[];
  private readonly groups: Map<string | undefined, Element[]>;

  constructor(
    readonly screen: Screen,
    values: readonly string[] = [],
  ) {
    this.elements = screen.elements ?? [];
    this.values = values.map(plain);
    this.groups = groupBy(this.elements, ({ group }) => group);
  }

  /** The elements of its table row, list item or card, itself among them. */
  rowOf(element: Element): readonly Element[] {
    return (element.group !== undefined && this.groups.get(element.group)) || [element];
  }

  alerts(): string[] {
    return this.elements.flatMap((element) => (element.role === "alert" && nameOf(element)) || []);
  }

  /** What the page is known by: the names of its headings, controls and messages, but not of its rows. */
  landmarks(): Set<string> {
    const names = this.elements.flatMap((element) =>
      element.role === "cell" ? [] : `${element.role}:${lastingName(nameOf(element))}`,
    );
    return new Set(names);
  }
}
