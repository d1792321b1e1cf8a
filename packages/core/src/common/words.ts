/** Lower-cased runs of letters and digits. A secret's `{{name}}` is one word, unlike any other. */
export function wordsOf(text: string | undefined): string[] {
  return text?.toLowerCase().match(/\{\{[\w-]+\}\}|[\p{L}\p{N}]+/gu) ?? [];
}

const STEM_LETTERS = 6;

/** What "supplier" and "suppliers" share, or "director" and "directed". */
export function stemOf(word: string): string {
  return /^[a-z]{4,}$/.test(word) ? word.replace(/s$/, "").slice(0, STEM_LETTERS) : word;
}

/** A word of a sentence, or a whole quotation. */
export interface SentenceToken {
  /** Without its quotes or the punctuation around it. */
  text: string;
  words: string[];
  quoted: boolean;
  /** Punctuation follows, so a phrase does not run on from here. */
  closes: boolean;
  /** A comma stands between its digits and the next token's: a list, or one number such as 12,50. */
  joins: boolean;
  /** The first of its sentence, where a capital letter means nothing. */
  opens: boolean;
}

/** A quotation, a secret's name, or a run that ends at a space, a path's `>` or a list's comma. */
const TOKEN =
  /["“]([^"“”]*)["”]|(?<=^|\s)'([^']+)'(?![\p{L}\p{N}])|(\{\{[\w-]+\}\})|(?:[^\s"“”>,]|,(?=\d{3}\b))+[>,]?/gu;
const MAX_TOKENS = 64;

export function tokenise(sentence: string): SentenceToken[] {
  const tokens: SentenceToken[] = [];
  let opens = true;
  for (const match of sentence.matchAll(TOKEN)) {
    const quotation = match[1] ?? match[2] ?? match[3];
    const text = quotation ?? match[0].replace(/^[([]{1,3}|[.,;:!?)\]>]{1,5}$/g, "");
    const quoted = quotation !== undefined;
    if (text !== "") {
      tokens.push({
        text,
        words: wordsOf(text),
        quoted,
        closes: quoted || !match[0].endsWith(text),
        joins: /\d,$/.test(match[0]) && /\d/.test(sentence.charAt(match.index + match[0].length)),
        opens,
      });
    }
    opens = !quoted && /[.!?]$/.test(match[0]);
    if (tokens.length === MAX_TOKENS) break;
  }
  return tokens;
}

/** A run of tokens, both ends included. */
export interface Span {
  first: number;
  last: number;
  text: string;
}

/** Every phrase of a sentence that might be a name or a value: quotations, and short runs of words. */
export function spansOf(tokens: readonly SentenceToken[], longest = 5): Span[] {
  return tokens.flatMap((_, first) => {
    const spans: Span[] = [];
    let text = "";
    let gap = "";
    for (const [offset, token] of tokens.slice(first, first + longest).entries()) {
      if (offset > 0 && token.quoted) break;
      text += gap + token.text;
      gap = token.joins ? "," : " ";
      spans.push({ first, last: first + offset, text });
      const owner = text.replace(/['’]s$/, "");
      if (!token.quoted && owner !== text) spans.push({ first, last: first + offset, text: owner });
      if (token.closes && !token.joins) break;
    }
    return spans;
  });
}
