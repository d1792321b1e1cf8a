import { at, wordsOf } from "@tandem/core/common";

/** A word or a punctuation mark, with its place in the text. */
export interface Token {
  text: string;
  start: number;
  end: number;
  /** As `plain` spells it. Empty for a mark. */
  plain: string;
}

/** A run of tokens, both ends included. */
export interface Span {
  first: number;
  last: number;
}

const LETTERS = String.raw`[\p{L}\p{N}\p{M}]+`;
const POSSESSIVE = String.raw`['’]s(?![\p{L}\p{N}])`;
/** What holds an address, a code or a figure together. */
const JOINT = String.raw`[-._@/:+&=?%#~]+|,(?=\d{2})|(?!${POSSESSIVE})['’]`;
/** What makes `O-`, `C++` and `C#` other names than `O` and `C`. */
const SIGN = String.raw`(?<=\p{L})(?:\++|#|-)(?![^\s.,;:!?"”')])`;
const TOKEN = new RegExp(
  String.raw`\{\{[\w-]+\}\}|(?<=\S)${POSSESSIVE}|(?:(?:[-+−]|(?<!\S)\.)(?=\d))?${LETTERS}(?:(?:${JOINT})${LETTERS})*(?:${SIGN})?|\S`,
  "gu",
);
const SIGNS = new RegExp(String.raw`${SIGN}|(?<!\S)[-−.](?=\d)`, "gu");
const SIGN_NAMES: Record<string, string> = { "+": "plus", "#": "sharp", ".": "point" };

/** Names are compared in this spelling, without case, accents or punctuation, but with their signs. */
export function plain(text = ""): string {
  const bare = text.normalize("NFKD").replace(/\p{M}/gu, "");
  const signed = bare.replace(SIGNS, (signs) =>
    [...signs].map((sign) => SIGN_NAMES[sign] ?? "minus").join(""),
  );
  return wordsOf(signed).join(" ");
}

export function tokensOf(text: string): Token[] {
  return [...text.matchAll(TOKEN)].map(({ 0: token, index }) => ({
    text: token,
    start: index,
    end: index + token.length,
    plain: /^['’]/.test(token) ? "" : plain(token),
  }));
}

export const within = <T>(items: readonly T[], { first, last }: Span): T[] =>
  items.slice(first, last + 1);

export const overlap = (a: Span, b: Span): boolean => a.first <= b.last && b.first <= a.last;

export const textOf = (text: string, tokens: readonly Token[], { first, last }: Span): string =>
  text.slice(at(tokens, first).start, at(tokens, last).end);

/** Each run of whole tokens that spells a phrase, which is given in its plain spelling. */
export function occurrences(phrase: string, tokens: readonly Token[]): Span[] {
  const spans: Span[] = [];
  for (const [first, opening] of tokens.entries()) {
    let spelled = opening.plain;
    let last = first;
    while (spelled && spelled !== phrase && phrase.startsWith(spelled) && ++last < tokens.length) {
      const next = at(tokens, last);
      // A possessive is a mark among the tokens, and an "s" in the plain spelling.
      const word = next.plain || plain(next.text);
      if (word) spelled += ` ${word}`;
    }
    if (spelled && spelled === phrase) spans.push({ first, last });
  }
  return spans;
}

/** Literal texts, and the numbers of the slots between them. */
export type Pattern = (string | number)[];

export function fill(pattern: Pattern, values: readonly string[]): string {
  return pattern.map((piece) => (typeof piece === "number" ? at(values, piece) : piece)).join("");
}

/** A text with a slot in place of each of these spans, which must not overlap. */
export function patternOf(
  text: string,
  tokens: readonly Token[],
  spans: readonly (Span & { slot: number })[],
): Pattern {
  const pattern: Pattern = [];
  let from = 0;
  for (const { first, last, slot } of spans.toSorted((a, b) => a.first - b.first)) {
    pattern.push(text.slice(from, at(tokens, first).start), slot);
    from = at(tokens, last).end;
  }
  return [...pattern, text.slice(from)].filter((piece) => piece !== "");
}
