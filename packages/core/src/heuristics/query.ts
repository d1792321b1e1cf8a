import {
  at,
  type SentenceToken,
  type Span,
  spansOf,
  stemOf,
  tokenise,
  wordsOf,
} from "../common/index.ts";
import { type SaidNumber, saidNumbers } from "./numbers.ts";

/** A place where a sentence says the whole of some text. */
export interface Mention extends Span {
  /** To the letter, case and punctuation included. */
  exact: boolean;
  quoted: boolean;
}

const normalised = (text: string): string => wordsOf(text).join(" ") || text;

/** An instruction or a description, indexed for comparison with the texts on a screen. */
export class WordQuery {
  readonly tokens: SentenceToken[];
  readonly spans: Span[];
  readonly numbers: SaidNumber[];
  private readonly exactSpans = new Map<string, Span>();
  private readonly looseSpans = new Map<string, Span>();
  private readonly tokensByStem = new Map<string, number[]>();

  constructor(sentence: string, longestSpan?: number) {
    this.tokens = tokenise(sentence);
    this.spans = spansOf(this.tokens, longestSpan);
    this.numbers = saidNumbers(this.tokens);
    for (const span of this.spans) {
      const { quoted } = at(this.tokens, span.first);
      const loose = normalised(span.text);
      if (quoted || !this.exactSpans.has(span.text)) this.exactSpans.set(span.text, span);
      if (quoted || !this.looseSpans.has(loose)) this.looseSpans.set(loose, span);
    }
    for (const [index, token] of this.tokens.entries()) {
      for (const word of token.words) {
        this.tokensByStem.set(stemOf(word), [...this.tokensWith(word), index]);
      }
    }
  }

  mentionOf(text: string | undefined): Mention | undefined {
    if (!text) return undefined;
    const exact = this.exactSpans.get(text);
    const span = exact ?? this.looseSpans.get(normalised(text));
    return (
      span && { ...span, exact: exact !== undefined, quoted: at(this.tokens, span.first).quoted }
    );
  }

  tokensWith(word: string): readonly number[] {
    return this.tokensByStem.get(stemOf(word)) ?? [];
  }

  /** The share of these words that the sentence has. */
  coverage(words: readonly string[]): number {
    if (words.length === 0) return 0;
    return words.filter((word) => this.tokensByStem.has(stemOf(word))).length / words.length;
  }
}
