import { at, type SentenceToken, type Span, stemOf, wordsOf } from "../common/index.ts";
import { type Element, hasState } from "../gui/index.ts";
import type { TypedValue } from "./entries.ts";
import type { WordQuery } from "./query.ts";

/** A quotation, a name or a number. */
export function standsOut({ text, quoted, opens }: SentenceToken): boolean {
  return quoted || /\d/.test(text) || (!opens && /^\p{Lu}/u.test(text));
}

/** Words of a label that say what its value looks like. */
const SHAPES: readonly [label: RegExp, value: RegExp][] = [
  [/\be-?mail\b/i, /@/],
  [/\b(website|url)\b/i, /\w\.\w/],
  [/\b(number|phone|zip|amount|price|quantity|date|year|age)\b/i, /\d/],
];

/** False if a field's role or label asks for another kind of value. */
export function couldHold({ role, label = "" }: Element, text: string): boolean {
  if (role === "spinbutton") return !Number.isNaN(Number(text));
  return SHAPES.every(([asks, shape]) => !asks.test(label) || shape.test(text));
}

/** Which field each value is meant for, as far as the labels beside it tell. */
export class Form {
  readonly fields: Element[];

  constructor(
    private readonly query: WordQuery,
    private readonly elements: readonly Element[],
  ) {
    this.fields = elements.filter(
      (element) => hasState(element, "editable") || element.options !== undefined,
    );
  }

  /** Empty where nothing tells. */
  fieldsFor(entry: TypedValue): Element[] {
    if ("span" in entry) return this.namedBeside(entry.span);
    const before = this.elements[this.elements.indexOf(entry.element) - 1];
    const caption = wordsOf(before?.text).join();
    if (entry.source !== "whole" || !caption || this.fields.includes(entry.element)) return [];
    return this.fields.filter(({ label }) => wordsOf(label).join() === caption);
  }

  /** As in `year 1995`, then as in `directed by Curry`, then as in `a 20% discount`. */
  private namedBeside({ first, last }: Span): Element[] {
    const { tokens } = this.query;
    if (!tokens.slice(first, last + 1).every(standsOut)) return [];
    const apart = first > 0 && standsOut(at(tokens, first - 1));
    for (const token of [
      tokens[first - 1],
      apart ? undefined : tokens[first - 2],
      tokens[last + 1],
    ]) {
      if (!token || token.quoted) continue;
      const stems = token.words.map(stemOf);
      const named = this.fields.filter(({ label }) =>
        wordsOf(label).some((word) => stems.includes(stemOf(word))),
      );
      if (named.length > 0) return named;
    }
    return [];
  }
}
