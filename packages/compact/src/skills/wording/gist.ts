import { sum } from "@tandem/core/common";
import { STATE_WIDTH } from "../../encoder/entailment-model.ts";
import { ENCODER_WIDTH, type SentenceEncoder } from "../../encoder/sentence-encoder.ts";
import { dot, meanOf, totalOf, type Vector } from "../../encoder/vectors.ts";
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
/** "Is …?" and "Please don't …" are told from a request by so many words at the start. */
const OPENING_WORDS = 2;

function concatenated(parts: readonly ArrayLike<number>[]): Float32Array {
  const whole = new Float32Array(sum(parts.map(({ length }) => length)));
  let start = 0;
  for (const part of parts) {
    whole.set(part, start);
    start += part.length;
  }
  return whole;
}

async function meaningOf(
  { text, tokens, states }: EncodedSentence,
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
  const isValue = (first: number): boolean =>
    values.some((span) => overlap(span, { first, last: first }));
  for (const [first, { plain }] of tokens.entries()) {
    if (!plain || isValue(first) || words.some((word) => word.text === plain)) continue;
    const own = await encoder.embed(plain);
    const weight = Math.max(0, dot(own, vector)) ** 2;
    words.push({ text: plain, vector: own, weight });
    if (first < OPENING_WORDS) opening.push(own);
  }
  // A long sentence's vector loses its verb, so its words' own vectors are read as well.
  const input = concatenated([
    vector,
    totalOf(
      words.map((word) => word.vector),
      ENCODER_WIDTH,
    ),
    totalOf(opening, ENCODER_WIDTH),
    meanOf(
      states.filter((_, index) => !isValue(index)),
      STATE_WIDTH,
    ),
    [Number(masked.includes("?"))],
  ]);
  return { vector, words, input };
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
