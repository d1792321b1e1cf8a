import { at } from "@tandem/core/common";
import { ENCODER_WIDTH, type SentenceEncoder } from "../../encoder/sentence-encoder.ts";
import type { Vector } from "../../encoder/vectors.ts";
import { type Token, tokensOf } from "../text.ts";
import { classify, type Probe } from "./weights.ts";

/** The tagger's classes. A value is something to look for, or something to enter. */
export const tags = ["other", "opens-sought", "in-sought", "opens-entered", "in-entered"] as const;

/** How likely a token is to be each of these. */
export interface Tag {
  other: number;
  opens: number;
  continues: number;
  /** Given that it is a value's. */
  sought: number;
}

export interface EncodedSentence {
  text: string;
  tokens: Token[];
  vectors: Vector[];
}

export interface Sentence extends EncodedSentence {
  tags: Tag[];
}

export const isQuote = (token?: Token): boolean => /^["“”'‘’`«»]$/.test(token?.text ?? "");
export const endsSentence = (token?: Token): boolean => /^[.!?]$/.test(token?.text ?? "");

export async function encodeSentence(
  text: string,
  encoder: SentenceEncoder,
): Promise<EncodedSentence> {
  const tokens = tokensOf(text);
  return { text, tokens, vectors: await encoder.embedInContext(tokens.map((each) => each.text)) };
}

/** The encoder reads no case, and makes little of marks. */
function spellingOf(tokens: readonly Token[], index: number): boolean[] {
  const token = tokens[index];
  const { text = "", plain = "" } = token ?? {};
  const opens = index === 0 || endsSentence(tokens[index - 1]);
  const capital = /^\p{Lu}/u.test(text);
  return [
    token === undefined,
    capital && opens,
    capital && !opens && text !== "I",
    /\d/.test(text),
    /[\p{L}\p{N}][._@/]|^\{\{/u.test(text),
    /.\p{Lu}/u.test(text),
    plain === "",
    isQuote(token),
    text === ":",
    text === ",",
    endsSentence(token),
  ];
}

const NEIGHBOURS = [0, -1, 1];
const SPELLED_NEIGHBOURS = [0, -1, 1, -2, 2];
/** A unit vector's entries are small beside a flag's. */
const FLAG = 0.5;

/** What the tagger reads of one token. */
export function taggerInput({ tokens, vectors }: EncodedSentence, index: number): Float32Array {
  const before = tokens.slice(0, index);
  const clause = before.slice(before.findLastIndex(endsSentence) + 1);
  const flags = [
    true,
    before.filter(({ text }) => /^["“”]$/.test(text)).length % 2 === 1,
    clause.some(({ text }) => text === ":"),
    clause.slice(1).some(({ text }) => /^\p{Lu}./u.test(text)),
    ...SPELLED_NEIGHBOURS.flatMap((offset) => spellingOf(tokens, index + offset)),
  ];
  const input = new Float32Array(NEIGHBOURS.length * ENCODER_WIDTH + flags.length);
  for (const [place, offset] of NEIGHBOURS.entries())
    input.set(vectors[index + offset] ?? [], place * ENCODER_WIDTH);
  input.set(
    flags.map((flag) => FLAG * Number(flag)),
    NEIGHBOURS.length * ENCODER_WIDTH,
  );
  return input;
}

export function tagged(sentence: EncodedSentence, tagger: Probe): Sentence {
  const tagOf = (_: Token, index: number): Tag => {
    const chances = classify(tagger, taggerInput(sentence, index));
    const of = (tag: (typeof tags)[number]): number => at(chances, tags.indexOf(tag));
    const opens = of("opens-sought") + of("opens-entered");
    const continues = of("in-sought") + of("in-entered");
    const sought = (of("opens-sought") + of("in-sought")) / (opens + continues);
    return { other: of("other"), opens, continues, sought };
  };
  return { ...sentence, tags: sentence.tokens.map(tagOf) };
}
