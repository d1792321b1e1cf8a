import { at, wordsOf } from "@tandem/core/common";
import { type Element, hasState } from "@tandem/core/gui";
import { relevanceOf, type WordQuery } from "@tandem/core/heuristics";
import { ENCODER_WIDTH, SentenceEncoder } from "../encoder/sentence-encoder.ts";
import { directionOf, dot, type Vector } from "../encoder/vectors.ts";

/** A text that is new to the encoder takes about 2 ms, so only so many of a screen's names are read. */
const MOST_NAMES = 24;
const WORDS_READ = 6;
const HINTS_READ = 2;

/** What the frozen encoder makes of a sentence's words, and of the names of a screen's controls. */
export interface Meanings {
  tokens: readonly (Vector | undefined)[];
  names: ReadonlyMap<Element, Vector>;
}

export const NO_MEANINGS: Meanings = { tokens: [], names: new Map() };

/** Numbers and codes mean nothing to the encoder, and each would be a new text. */
function readable(words: readonly string[]): string {
  return words
    .filter((word) => /^\p{L}+$/u.test(word))
    .slice(0, WORDS_READ)
    .join(" ");
}

/** An icon has only the words of its class. */
function nameOf({ text, label, hints = [] }: Element): string {
  return readable(text || label ? wordsOf(label ?? text) : hints.slice(0, HINTS_READ));
}

export async function meaningsOf(
  { tokens }: WordQuery,
  elements: readonly Element[],
): Promise<Meanings> {
  const encoder = await SentenceEncoder.shared();
  const said: (Vector | undefined)[] = [];
  for (const { words } of tokens) {
    const text = readable(words);
    said.push(text ? await encoder.embed(text) : undefined);
  }

  const controls = elements.filter(
    (element) => hasState(element, "clickable") || hasState(element, "editable"),
  );
  if (controls.length > MOST_NAMES) {
    const relevance = relevanceOf(controls, tokens.map(({ text }) => text).join(" "));
    controls.sort((a, b) => (relevance.get(b) ?? 0) - (relevance.get(a) ?? 0));
  }
  const read = new Set<string>();
  const names = new Map<Element, Vector>();
  for (const control of controls) {
    const name = nameOf(control);
    if (name && read.size < MOST_NAMES) read.add(name);
    if (read.has(name)) names.set(control, await encoder.embed(name));
  }
  return { tokens: said, names };
}

/** The word or pair of words of a sentence that is nearest in meaning to a name. */
export interface Likeness {
  first: number;
  last: number;
  cosine: number;
  /** No other name of the screen is nearer to those words. */
  mutual: boolean;
}

export function likenessesOf({ tokens, names }: Meanings): Map<Element, Likeness> {
  const vectors = [...new Set(names.values())];
  const phrases = tokens.flatMap((own, first) => {
    const next = tokens[first + 1];
    if (!own) return [];
    const ends = next ? [own, directionOf([own, next], ENCODER_WIDTH)] : [own];
    return ends.map((vector, more) => {
      const cosines = vectors.map((name) => dot(name, vector));
      return { first, last: first + more, cosines, most: Math.max(...cosines) };
    });
  });
  if (phrases.length === 0) return new Map();
  return new Map(
    [...names].map(([element, vector]) => {
      const index = vectors.indexOf(vector);
      const { first, last, cosines, most } = phrases.reduce((best, phrase) =>
        at(phrase.cosines, index) > at(best.cosines, index) ? phrase : best,
      );
      const cosine = at(cosines, index);
      return [element, { first, last, cosine, mutual: cosine === most }];
    }),
  );
}
