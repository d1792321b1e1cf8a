import { at } from "@tandem/core/common";
import { EntailmentModel, STATE_WIDTH } from "../../encoder/entailment-model.ts";
import type { SentenceEncoder } from "../../encoder/sentence-encoder.ts";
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
  /** Each token's meaning, from the text encoder. */
  vectors: Vector[];
  /** Each token's part in the sentence, from the entailment model. */
  states: Vector[];
  /** From 0 for "the" to 1 for most words. */
  rarities: number[];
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
  const spaced = tokens.map((token, index) =>
    tokens[index - 1]?.end === token.start ? token.text : ` ${token.text}`,
  );
  return {
    text,
    tokens,
    vectors: await encoder.embedInContext(tokens.map((each) => each.text)),
    states: await (await EntailmentModel.shared()).statesOf(spaced),
    rarities: tokens.map(({ plain }) => encoder.rarityOf(plain)),
  };
}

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

/** What the tagger reads of one token. */
export function taggerInput({ tokens, states }: EncodedSentence, index: number): Float32Array {
  const before = tokens.slice(0, index);
  const clause = before.slice(before.findLastIndex(endsSentence) + 1);
  const flags = [
    before.filter(({ text }) => /^["“”]$/.test(text)).length % 2 === 1,
    clause.some(({ text }) => text === ":"),
    clause.slice(1).some(({ text }) => /^\p{Lu}./u.test(text)),
    ...SPELLED_NEIGHBOURS.flatMap((offset) => spellingOf(tokens, index + offset)),
  ];
  const input = new Float32Array(NEIGHBOURS.length * STATE_WIDTH + flags.length);
  for (const [place, offset] of NEIGHBOURS.entries())
    input.set(states[index + offset] ?? [], place * STATE_WIDTH);
  input.set(flags.map(Number), NEIGHBOURS.length * STATE_WIDTH);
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
