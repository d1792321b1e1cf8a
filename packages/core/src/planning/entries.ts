import { at } from "../common/index.ts";
import { type Element, hasState } from "../gui/index.ts";
import type { Query } from "./query.ts";
import type { Span } from "./words.ts";

/** A text that an agent might type, and where it has it from. */
export type Entry = { text: string } & (
  | { source: "phrase" | "upper-case" | "lower-case"; span: Span }
  | { source: "whole" | "first-word" | "last-word" | "said-word"; element: Element }
);

const MOST_SOURCES = 24;
const LONGEST_COPY = 500;

/** The sentence's phrases, and its quotations in capitals and without. */
export function saidEntries({ spans, tokens }: Query): Entry[] {
  const recased = spans
    .filter(({ first }) => at(tokens, first).quoted)
    .flatMap((span): Entry[] => [
      { source: "upper-case", text: span.text.toUpperCase(), span },
      { source: "lower-case", text: span.text.toLowerCase(), span },
    ])
    // A secret's placeholder must stay as it is written.
    .filter(
      (entry) => "span" in entry && entry.text !== entry.span.text && !/\{\{/.test(entry.text),
    );
  return [...spans.map((span): Entry => ({ source: "phrase", text: span.text, span })), ...recased];
}

/** What the screen shows, whole or a word of it: the first, the last, or the one at a place that is said. */
export function copiedEntries(query: Query, elements: readonly Element[]): Entry[] {
  const places = query.numbers.filter(({ ordinal }) => ordinal).map(({ value }) => value - 1);
  const shown = (element: Element): string | undefined =>
    element.value ?? (hasState(element, "clickable") ? undefined : element.text);
  return elements
    .filter((element) => shown(element) && element.role !== "password")
    .slice(0, MOST_SOURCES)
    .flatMap((element) => {
      const text = shown(element) ?? "";
      const words = text.match(/[\p{L}\p{N}](?:\S*[\p{L}\p{N}])?/gu) ?? [];
      const parts = [
        ...places.map((place) => ["said-word", words[place]] as const),
        ["first-word", words[0]] as const,
        ["last-word", words.at(-1)] as const,
      ];
      return [
        ["whole", text.length <= LONGEST_COPY ? text : undefined] as const,
        ...(words.length > 2 ? parts : []),
      ].flatMap(([source, part]): Entry[] => (part ? [{ source, text: part, element }] : []));
    });
}
