import type { Span } from "../common/index.ts";
import { type Element, hasState } from "../gui/index.ts";
import type { WordQuery } from "./query.ts";

/** A text that an agent might type, and where it has it from. */
export type TypedValue = { text: string } & (
  | { source: "phrase"; span: Span }
  | { source: "whole" | "first-word" | "last-word" | "said-word" | "code"; element: Element }
);

const MOST_SOURCES = 24;
const LONGEST_COPY = 500;
const LONGEST_READ = 5000;
/** A page must not be able to have a secret typed, by showing its placeholder. Dots hide a password. */
const UNSAFE = /\{\{|^•+$/;

export function saidEntries({ spans }: WordQuery): TypedValue[] {
  return spans.map((span) => ({ source: "phrase", text: span.text, span }));
}

/**
 * What the screen shows, whole or a word of it: the first, the last, the one at a place that is
 * said, or the first with a digit, such as an order's number.
 */
export function copiedEntries(query: WordQuery, elements: readonly Element[]): TypedValue[] {
  const places = query.numbers.filter(({ ordinal }) => ordinal).map(({ value }) => value - 1);
  return elements
    .flatMap((element) => {
      const text = element.value ?? (hasState(element, "clickable") ? "" : element.text);
      return text && text.length <= LONGEST_READ && !UNSAFE.test(text) ? { element, text } : [];
    })
    .slice(0, MOST_SOURCES)
    .flatMap(({ element, text }) => {
      const words: string[] = text.match(/[\p{L}\p{N}](?:\S*[\p{L}\p{N}])?/gu) ?? [];
      const parts = [
        ...places.map((place) => ["said-word", words[place]] as const),
        ["first-word", words[0]] as const,
        ["last-word", words.at(-1)] as const,
        ["code", words.find((word) => /\d/.test(word))] as const,
      ];
      return [
        // A line break at the end would be typed as Enter, which sends a form.
        ["whole", text.length <= LONGEST_COPY ? text.replace(/[\r\n]+$/, "") : undefined] as const,
        ...(words.length > 2 ? parts : []),
      ].flatMap(([source, part]): TypedValue[] => (part ? [{ source, text: part, element }] : []));
    });
}
