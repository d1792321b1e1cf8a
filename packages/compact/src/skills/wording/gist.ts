import { sum } from "@tandem/core/common";
import { ENCODER_WIDTH, type SentenceEncoder } from "../../encoder/sentence-encoder.ts";
import { dot, type Vector } from "../../encoder/vectors.ts";
import { overlap, patternOf, type Span } from "../text.ts";
import type { EncodedSentence } from "./sentence.ts";
import { classify, type Probe } from "./weights.ts";

/** What a sentence asks for, once its values are taken out. */
export interface Gist {
  vector: Vector;
  /** `weight` is how much of the meaning the word carries. */
  words: { text: string; vector: Vector; weight: number }[];
  /** How likely it is to ask for each of the corpus's operations. */
  operations: number[];
}

const PLACEHOLDER = "_";
const WORD_STRENGTH = 0.5;

async function meaningOf(
  { text, tokens }: EncodedSentence,
  values: readonly Span[],
  encoder: SentenceEncoder,
): Promise<Omit<Gist, "operations">> {
  const spans = values.map((span) => ({ ...span, slot: 0 }));
  const masked = patternOf(text, tokens, spans)
    .map((piece) => (typeof piece === "number" ? PLACEHOLDER : piece.replace(/["“”]/g, "")))
    .join("");
  const vector = await encoder.embed(masked);
  const left = tokens.filter(
    ({ plain }, first) => plain && !values.some((span) => overlap(span, { first, last: first })),
  );
  const words = [...new Set(left.map(({ plain }) => plain))].map(async (word) => {
    const own = await encoder.embed(word);
    return { text: word, vector: own, weight: Math.max(0, dot(own, vector)) ** 2 };
  });
  return { vector, words: await Promise.all(words) };
}

/** A long sentence's vector loses its verb, so the sum of its words' own vectors is read as well. */
function inputOf({ vector, words }: Omit<Gist, "operations">): Float32Array {
  const total = vector.map(
    (_, index) => WORD_STRENGTH * sum(words.map((word) => word.vector[index] ?? 0)),
  );
  const input = new Float32Array(2 * ENCODER_WIDTH + 1).fill(1);
  input.set(vector);
  input.set(total, ENCODER_WIDTH);
  return input;
}

/** What the probe `operation` reads. */
export async function operationInput(
  sentence: EncodedSentence,
  values: readonly Span[],
  encoder: SentenceEncoder,
): Promise<Float32Array> {
  return inputOf(await meaningOf(sentence, values, encoder));
}

export async function gistOf(
  sentence: EncodedSentence,
  values: readonly Span[],
  operation: Probe,
  encoder: SentenceEncoder,
): Promise<Gist> {
  const meaning = await meaningOf(sentence, values, encoder);
  return { ...meaning, operations: classify(operation, inputOf(meaning)) };
}
