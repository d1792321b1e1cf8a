import { mean } from "../../common/index.ts";
import type { Completion } from "./chat.ts";

export interface TextRange {
  start: number;
  end: number;
}

/** The tokens that hold any of these characters of the tokens' joined text. */
export function tokensWithin(
  tokens: NonNullable<Completion["tokens"]>,
  spans: readonly TextRange[],
): NonNullable<Completion["tokens"]> {
  let end = 0;
  return tokens.filter(({ text }) => {
    const start = end;
    end += text.length;
    return spans.some((span) => span.start < end && start < span.end);
  });
}

/**
 * The mean log-probability of the tokens that spell `numbers`. They are sought in the tokens' own
 * text, since a server may rewrite an answer, as it does a tool call.
 */
export function confidenceOf(
  { tokens = [] }: Completion,
  numbers: readonly number[] = [],
): number | undefined {
  const text = tokens.map((token) => token.text).join("");
  const written = [...text.matchAll(/\d*\.?\d+/g)].map(({ 0: digits, index }) => ({
    value: Number(digits),
    start: index,
    end: index + digits.length,
  }));
  const first = written.findLastIndex((_, position) =>
    numbers.every((number, offset) => written[position + offset]?.value === Math.abs(number)),
  );
  if (first < 0 || numbers.length === 0) return undefined;
  const spelling = tokensWithin(tokens, written.slice(first, first + numbers.length));
  return mean(spelling.map(({ logprob }) => logprob));
}
