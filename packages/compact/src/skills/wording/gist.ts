import { sum } from "@tandem/core/common";
import { ENCODER_WIDTH, type SentenceEncoder } from "../../encoder/sentence-encoder.ts";
import { dot, type Vector } from "../../encoder/vectors.ts";
import { overlap, patternOf, type Span } from "../text.ts";
import type { EncodedSentence } from "./sentence.ts";
import { classify, type Probe } from "./weights.ts";

/** The sorts of thing that a sentence may ask for. */
export const operations = [
  ...["create", "copy", "delete", "set", "rename", "append", "link", "unlink"],
  ...["start", "stop", "complete", "send", "show", "ask", "count", "adjust", "refrain"],
];

/** The classes of the probe `operation`: the operations, and narrower cases of some. */
export const intents = [
  ...operations,
  ...["set/assign", "set/move", "set/schedule", "set/rewrite"],
  ...["append/comment", "link/tag", "delete/all", "ask/whether"],
];

export const operationOf = (intent: string): string => intent.replace(/\/.*/, "");

export interface Word {
  text: string;
  vector: Vector;
  /** How much of the meaning it carries. */
  weight: number;
}

/** What a sentence asks for, once its values are taken out. */
export interface Gist {
  vector: Vector;
  words: Word[];
  /** How likely it is to ask for each of the `operations`. */
  operations: number[];
  /** The same for each of the `intents`. */
  intents: number[];
}

interface Meaning extends Pick<Gist, "vector" | "words"> {
  /** What the probe `operation` reads. */
  input: Float32Array;
}

const PLACEHOLDER = "_";
const WORD_STRENGTH = 0.5;
/** "Is …?" and "Please don't …" are told from a request by so many words at the start. */
const OPENING_WORDS = 2;

/** A long sentence's vector loses its verb, so its words' own vectors are read as well. */
function inputOf(parts: readonly (readonly Vector[])[], isQuestion: boolean): Float32Array {
  const input = new Float32Array(parts.length * ENCODER_WIDTH + 2);
  for (const [part, vectors] of parts.entries()) {
    const strength = part === 0 ? 1 : WORD_STRENGTH;
    const total = input.subarray(part * ENCODER_WIDTH);
    for (const vector of vectors)
      for (let index = 0; index < ENCODER_WIDTH; index++)
        total[index] = (total[index] ?? 0) + strength * (vector[index] ?? 0);
  }
  input.set([WORD_STRENGTH * Number(isQuestion), 1], parts.length * ENCODER_WIDTH);
  return input;
}

async function meaningOf(
  { text, tokens }: EncodedSentence,
  values: readonly Span[],
  encoder: SentenceEncoder,
): Promise<Meaning> {
  const spans = values.map((span) => ({ ...span, slot: 0 }));
  const masked = patternOf(text, tokens, spans)
    .map((piece) => (typeof piece === "number" ? PLACEHOLDER : piece.replace(/["“”]/g, "")))
    .join("");
  const vector = await encoder.embed(masked);
  const words: Word[] = [];
  const opening: Vector[] = [];
  for (const [first, { plain }] of tokens.entries()) {
    const isValue = values.some((span) => overlap(span, { first, last: first }));
    if (!plain || isValue || words.some((word) => word.text === plain)) continue;
    const own = await encoder.embed(plain);
    const weight = Math.max(0, dot(own, vector)) ** 2;
    words.push({ text: plain, vector: own, weight });
    if (first < OPENING_WORDS) opening.push(own);
  }
  const parts = [[vector], words.map((word) => word.vector), opening];
  return { vector, words, input: inputOf(parts, masked.includes("?")) };
}

export async function gistOf(
  sentence: EncodedSentence,
  values: readonly Span[],
  operation: Probe,
  encoder: SentenceEncoder,
): Promise<Gist> {
  const { input, ...meaning } = await meaningOf(sentence, values, encoder);
  const chances = classify(operation, input);
  const chanceOf = (name: string): number =>
    sum(intents.map((intent, index) => (operationOf(intent) === name ? (chances[index] ?? 0) : 0)));
  return { ...meaning, operations: operations.map(chanceOf), intents: chances };
}

/** What the probe `operation` reads. */
export async function operationInput(
  sentence: EncodedSentence,
  values: readonly Span[],
  encoder: SentenceEncoder,
): Promise<Float32Array> {
  return (await meaningOf(sentence, values, encoder)).input;
}
