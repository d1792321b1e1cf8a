import type { SentenceToken } from "../common/index.ts";

const CARDINALS = "one two three four five six seven eight nine ten".split(" ");
const ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split(" ");
const MONTHS =
  "january february march april may june july august september october november december".split(
    " ",
  );

/** The numbers that a text writes in digits. */
export function numbersIn(text: string | undefined): number[] {
  const written = text?.match(/(?:(?<![\p{L}\p{N}])-)?\d+(?:,\d{3})*(?:\.\d+)?/gu) ?? [];
  return written.map((each) => Number(each.replaceAll(",", "")));
}

export interface SaidNumber {
  token: number;
  value: number;
  /** Such as "3rd" or "third". */
  ordinal: boolean;
}

/** The tokens of a sentence that are one number, in digits or in English. */
export function saidNumbers(tokens: readonly SentenceToken[]): SaidNumber[] {
  return tokens.flatMap(({ text }, token) => {
    const word = text.toLowerCase();
    if (CARDINALS.includes(word))
      return { token, value: CARDINALS.indexOf(word) + 1, ordinal: false };
    if (ORDINALS.includes(word)) return { token, value: ORDINALS.indexOf(word) + 1, ordinal: true };
    const [value] = /^[\p{Sc}#]?-?[\d.,]+(st|nd|rd|th|%)?$/u.test(word) ? numbersIn(word) : [];
    return value === undefined ? [] : { token, value, ordinal: /[dth]$/.test(word) };
  });
}

interface SaidDate {
  token: number;
  year: number;
  /** From 1. */
  month: number;
  day: number;
}

const DATES = [
  /^(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d)$/,
  /^(?<month>0?\d|1[0-2])\/(?<day>\d\d?)\/(?<year>\d{4})$/,
  /^(?<day>\d\d)\/(?<month>\d\d?)\/(?<year>\d{4})$/,
];

/** A sentence's first date that is written as `2024-03-07`, `3/7/2024` or `25/3/2024`. */
export function saidDate(tokens: readonly SentenceToken[]): SaidDate | undefined {
  for (const [token, { text }] of tokens.entries()) {
    const parts = DATES.map((form) => form.exec(text)?.groups).find(Boolean);
    if (parts)
      return {
        token,
        year: Number(parts.year),
        month: Number(parts.month),
        day: Number(parts.day),
      };
  }
  return undefined;
}

/** The month that one of these words names, from 1. */
export function monthAmong(words: readonly string[]): number | undefined {
  return MONTHS.findIndex((month) => words.includes(month)) + 1 || undefined;
}
