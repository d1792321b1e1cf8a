import { at } from "@tandem/core/common";
import { overlap, type Span, textOf } from "../text.ts";
import { quotationsIn, type Request } from "./request.ts";

export type ValueType = "number" | "date" | "email" | "text";

/** Words of a request that may be typed into a field or looked for in a list. */
export interface Value extends Span {
  text: string;
  type: ValueType;
  isQuoted: boolean;
  /** The places of its words in the request. */
  places: number[];
  /** How likely it is to name something that exists. */
  sought: number;
}

export function typeOf(text: string): ValueType {
  if (/^\S+@\S+$/.test(text)) return "email";
  if (/^\d{4}-\d\d-\d\d$/.test(text)) return "date";
  return /^-?[\d,]*\.?\d+$/.test(text) ? "number" : "text";
}

/** Quotations, figures, addresses, and the runs of words that the tagger takes for values. */
export function valuesOf(request: Request): Value[] {
  const { text, tokens, tags } = request.sentence;
  const quoted = quotationsIn(request.sentence);
  const runs: Span[] = [];
  const figures: Span[] = [];
  for (const [index, { other, opens, continues }] of tags.entries()) {
    const { plain, text: word } = at(tokens, index);
    if (/\d|@|^\{\{/.test(word)) figures.push({ first: index, last: index });
    if (other > 0.5 || !plain) continue;
    const open = runs.at(-1);
    const isNext =
      open !== undefined &&
      tokens.slice(open.last + 1, index).every((each) => /^[&,(]$/.test(each.text));
    if (open && isNext && continues > opens) open.last = index;
    else runs.push({ first: index, last: index });
  }
  const spelled = [
    ...figures,
    ...runs.filter((run) => run.first < run.last || !figures.some((each) => overlap(each, run))),
  ]
    .filter((span) => !quoted.some((quotation) => overlap(quotation, span)))
    .map((span) => ({ ...span, text: textOf(text, tokens, span) }));
  return [...quoted, ...spelled].flatMap((span) => {
    const places = request.words.flatMap((word, place) =>
      span.first <= word.token && word.token <= span.last && request.has(word) ? place : [],
    );
    const value = { ...span, type: typeOf(span.text), isQuoted: quoted.includes(span), places };
    return places.length > 0 ? { ...value, sought: at(tags, span.first).sought } : [];
  });
}

/** It accounts for its own words, by this much. */
export function coverOf(request: Request, { places }: Value, amount: number): Float32Array {
  return request.nothing.map((_, index) => (places.includes(index) ? amount : 0));
}
