import { at, mean, range, stemOf } from "@tandem/core/common";
import { ENCODER_WIDTH, type SentenceEncoder } from "../../encoder/sentence-encoder.ts";
import { directionOf, type Vector } from "../../encoder/vectors.ts";
import { fill, type Pattern, plain, type Span, type Token, tokensOf, within } from "../text.ts";
import { type Gist, gistOf } from "./gist.ts";
import type { Job, Slot } from "./job.ts";
import { type EncodedSentence, encodeSentence } from "./sentence.ts";
import type { WordingWeights } from "./weights.ts";

/** A slot, as an instruction's spans are compared with it. */
export interface SlotProfile {
  kind: Slot["kind"];
  label: Vector;
  /** The mean of its examples, each read within a wording. */
  prototype: Vector;
  /** In their plain spelling. */
  known: Set<string>;
  /** The words of those, and the words that they start and end with. */
  vocabulary: Record<"all" | "first" | "last", Set<string>>;
  shapes: Set<string>;
  marks: Set<string>;
  /** The fewest and the most words of a known value. */
  words: [number, number];
  /** The mean of its examples. */
  usualWords: number;
  /** The tokens that stand next to it in a wording. */
  before: Set<string>;
  after: Set<string>;
}

export interface JobProfile {
  job: Job;
  slots: SlotProfile[];
  gists: Gist[];
  /** The stem of each word in its wordings and labels, with the share of its wordings that say it. */
  stems: Map<string, number>;
}

/** Each wording is read with this many of the examples, and a job with at most so many in all. */
const EXAMPLES_A_WORDING = 3;
const MOST_SENTENCES = 8;

/** `Aa Aa` for a name, `A-9` for a code. Shapes are listed from the exact to the rough. */
export function shapesOf(text: string): string[] {
  const exact = text
    .replace(/\p{Ll}+/gu, "a")
    .replace(/\p{Lu}+/gu, "A")
    .replace(/\d+/g, "9");
  const has = (kind: RegExp): number => Number(kind.test(text));
  return [
    `exact ${exact}`,
    `first ${exact.split(" ")[0]}`,
    `last ${exact.split(" ").at(-1)}`,
    `initial ${exact.charAt(0)}`,
    `case ${[/(^| )\p{Lu}/u, /(^| )\p{Ll}/u].map(has)}`,
    `rough ${[/\p{L}/u, /\d/, /@/].map(has)}`,
  ];
}

/** Whether a text runs on past a comma, and past the end of a sentence. */
export const marksOf = (text: string): string[] =>
  [/[,;] /.test(text) ? "comma" : [], /[.!?:]\s/.test(text) ? "stop" : []].flat();

export const spelled = (token?: Token): string => token?.text.toLowerCase() ?? "";
export const wordCount = (text: string): number => text.trim().split(/\s+/).length;
export const stemsOf = ({ plain }: Pick<Token, "plain">): string[] =>
  plain ? plain.split(" ").map(stemOf) : [];

/** Whether a job's wordings or labels have all of its words. */
export const isWordedBy = (text: Pick<Token, "plain">, { stems }: JobProfile): boolean =>
  stemsOf(text).every((stem) => stems.has(stem));

export interface FilledWording extends EncodedSentence {
  spans: (Span & { slot: number })[];
}

export async function encodeWording(
  wording: Pattern,
  values: readonly string[],
  encoder: SentenceEncoder,
): Promise<FilledWording> {
  const sentence = await encodeSentence(fill(wording, values), encoder);
  const spans = wording.flatMap((slot, index) => {
    if (typeof slot === "string") return [];
    const start = fill(wording.slice(0, index), values).length;
    const end = start + at(values, slot).length;
    const isInside = (token: Token): boolean =>
      token.plain !== "" && token.end > start && token.start < end;
    const { tokens } = sentence;
    const span = { first: tokens.findIndex(isInside), last: tokens.findLastIndex(isInside), slot };
    return span.first < 0 ? [] : [span];
  });
  return { ...sentence, spans };
}

async function slotProfile(
  { label, kind, examples, known }: Slot,
  slot: number,
  sentences: readonly FilledWording[],
  encoder: SentenceEncoder,
): Promise<SlotProfile> {
  const places = sentences.flatMap((sentence) =>
    sentence.spans.filter((span) => span.slot === slot).map((span) => ({ ...sentence, ...span })),
  );
  const values = [...examples, ...known];
  const counts = values.map(wordCount);
  const words = values.map((value) => plain(value).split(" "));
  return {
    kind,
    label: await encoder.embed(label),
    prototype: directionOf(
      places.map((place) => directionOf(within(place.vectors, place), ENCODER_WIDTH)),
      ENCODER_WIDTH,
    ),
    known: new Set(values.map(plain)),
    vocabulary: {
      all: new Set(words.flat()),
      first: new Set(words.flatMap((own) => own.slice(0, 1))),
      last: new Set(words.flatMap((own) => own.slice(-1))),
    },
    shapes: new Set(values.flatMap(shapesOf)),
    marks: new Set(values.flatMap(marksOf)),
    words: [Math.min(...counts), Math.max(...counts)],
    usualWords: mean(examples.map(wordCount)),
    before: new Set(places.map(({ tokens, first }) => spelled(tokens[first - 1]))),
    after: new Set(places.map(({ tokens, last }) => spelled(tokens[last + 1]))),
  };
}

export async function profileOf(
  job: Job,
  weights: WordingWeights,
  encoder: SentenceEncoder,
): Promise<JobProfile> {
  const { wordings } = job;
  const count = Math.max(
    wordings.length,
    Math.min(MOST_SENTENCES, EXAMPLES_A_WORDING * wordings.length),
  );
  const sentences = await Promise.all(
    range(count).map((turn) => {
      const values = job.slots.map(({ examples }) => at(examples, turn % examples.length));
      return encodeWording(at(wordings, turn % wordings.length), values, encoder);
    }),
  );
  const firsts = sentences.slice(0, wordings.length);
  const literals = wordings.map((wording) =>
    tokensOf(wording.filter((piece) => typeof piece === "string").join(" ")).flatMap(stemsOf),
  );
  const shareOf = (stem: string): number => mean(literals.map((own) => Number(own.includes(stem))));
  const labels = job.slots.flatMap(({ label }) => stemsOf({ plain: plain(label) }));
  return {
    job,
    slots: await Promise.all(
      job.slots.map((slot, index) => slotProfile(slot, index, sentences, encoder)),
    ),
    gists: await Promise.all(
      firsts.map((sentence) => gistOf(sentence, sentence.spans, weights.operation, encoder)),
    ),
    stems: new Map([
      ...literals.flat().map((stem) => [stem, shareOf(stem)] as const),
      ...labels.map((stem) => [stem, 1] as const),
    ]),
  };
}
