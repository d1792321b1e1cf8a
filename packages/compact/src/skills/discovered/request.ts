import { at, sum } from "@tandem/core/common";
import type { SentenceEncoder } from "../../encoder/sentence-encoder.ts";
import { dot, type Vector } from "../../encoder/vectors.ts";
import { plain, type Span } from "../text.ts";
import type { Sentence } from "../wording/sentence.ts";

/** Words less alike than this have nothing to do with each other. */
const UNRELATED = 0.42;
/** What the likest of other words counts for, beside the word itself. */
const SYNONYM = 0.85;
/** How much more a name or a value counts than another word. */
const VALUE = 0.7;
/** Likewise the first word, which is mostly the verb. And what a word in brackets counts for. */
const VERB = 0.8;
const ASIDE = 0.4;
/** What a word of another clause counts for: "Revoke the A and B keys" asks twice for one thing. */
const ELSEWHERE = 0.8;

const NEGATION = /^(un|dis|de)(?=\p{L}{4})/u;

/** For each word of a request, how well it is accounted for, from 0 to 1. */
export type Cover = Float32Array;

export interface Match {
  cover: Cover;
  /** How much of the text the request says. */
  share: number;
  /** The request says the opposite. */
  isOpposite?: boolean;
}

/** The vectors of the words that name an app's controls, and how telling any word is. */
export interface Vocabulary extends Pick<SentenceEncoder, "rarityOf"> {
  vectors: ReadonlyMap<string, Vector>;
}

export interface RequestWord {
  text: string;
  /** Its token's place in the sentence. */
  token: number;
  vector: Vector;
  /** How likely it is to be a part of a name or a value. */
  value: number;
  /** How likely it is to be a part of something new, which no record has. */
  entered: number;
}

export const wordsIn = (text: string): string[] => plain(text).split(" ").filter(Boolean);

const QUOTATION = /(?<![\p{L}\p{N}])(?:["“](.+?)["”]|['‘](.+?)['’])(?![\p{L}\p{N}])/dgu;
export const CONJUNCTION = /^(and|but|then)$/i;

export function quotationsIn({ text, tokens }: Sentence): (Span & { text: string })[] {
  return [...text.matchAll(QUOTATION)].map(({ indices }) => {
    const [start, end] = indices?.[1] ?? indices?.[2] ?? [0, 0];
    return {
      first: tokens.findIndex((token) => token.end > start),
      last: tokens.findLastIndex((token) => token.start < end),
      text: text.slice(start, end),
    };
  });
}

/** The tokens at which one clause may end and the next begin. Of several in a row, the last. */
function jointsOf(sentence: Sentence): number[] {
  const quotations = quotationsIn(sentence);
  return sentence.tokens.flatMap(({ text }, index, tokens) => {
    const next = tokens[index + 1];
    const isJoint =
      (CONJUNCTION.test(text) || /^[,;.]$/.test(text)) && next && !CONJUNCTION.test(next.text);
    return isJoint && !quotations.some(({ first, last }) => first <= index && index <= last)
      ? index
      : [];
  });
}

/** 1 for one word, and a little less for two forms of it. */
function kinship(a: string, b: string): number {
  if (a === b) return 1;
  if (/\d/.test(a + b)) return Number(a) === Number(b) ? 0.9 : 0;
  let shared = 0;
  while (shared < a.length && a[shared] === b[shared]) shared++;
  const [shorter, longer] = [Math.min(a.length, b.length), Math.max(a.length, b.length)];
  if (
    shared === shorter &&
    shared >= 3 &&
    `${a}${b}`.length - 2 * shared === 1 &&
    (a.length > b.length ? a : b).endsWith("s")
  )
    return 0.97;
  if (shared >= 4 && shared >= shorter - 1 && longer - shared <= 3) return 0.85;
  return shared >= 6 ? 0.75 : 0;
}

export function joined(first: Cover, ...others: readonly Cover[]): Cover {
  const all = first.slice();
  for (const cover of others)
    for (let place = 0; place < all.length; place++)
      all[place] = Math.max(all[place] ?? 0, cover[place] ?? 0);
  return all;
}
export const scaled = (cover: Cover, factor: number): Cover => cover.map((each) => each * factor);

/** An instruction, or one clause of it, as the app's texts are matched against it. */
export class Request {
  /** What there is to account for in each word. */
  readonly weights: number[];
  readonly nothing: Cover;
  /** Of the whole instruction. */
  readonly joints: number[];
  private readonly matches = new Map<string, Match>();
  private readonly likenesses = new Map<string, Cover>();

  constructor(
    readonly sentence: Sentence,
    readonly words: readonly RequestWord[],
    private readonly vocabulary: Vocabulary,
    readonly clause: Span = { first: 0, last: sentence.tokens.length - 1 },
  ) {
    this.weights = words.map((word) => {
      const before = sentence.tokens.slice(0, word.token).map(({ text }) => text);
      const isAside = before.lastIndexOf("(") > before.lastIndexOf(")");
      const own =
        Math.max(vocabulary.rarityOf(word.text), word.value / 2) * (1 + VALUE * word.value);
      const verb = word.token === clause.first ? VERB * own * (1 - word.value) : 0;
      return this.has(word) ? (isAside ? ASIDE : 1) * own + verb : 0;
    });
    this.joints = jointsOf(sentence);
    this.nothing = new Float32Array(words.length);
  }

  static async of(
    sentence: Sentence,
    vocabulary: Vocabulary,
    encoder: SentenceEncoder,
  ): Promise<Request> {
    const words: RequestWord[] = [];
    for (const [token, { plain: spelled }] of sentence.tokens.entries()) {
      const { other, sought } = at(sentence.tags, token);
      const [value, entered] = [1 - other, (1 - other) * (1 - sought)];
      for (const text of wordsIn(spelled))
        words.push({ text, token, value, entered, vector: await encoder.embed(text) });
    }
    return new Request(sentence, words, vocabulary);
  }

  get total(): number {
    return sum(this.weights);
  }

  /** Nothing if it has only one. */
  get lastClause(): Span | undefined {
    const { first, last } = this.clause;
    const joint = this.joints.findLast((each) => first < each && each < last);
    return joint === undefined ? undefined : { first: joint + 1, last };
  }

  within(clause: Span): Request {
    return new Request(this.sentence, this.words, this.vocabulary, clause);
  }

  has({ token }: RequestWord): boolean {
    return this.clause.first <= token && token <= this.clause.last;
  }

  /** The weight that a cover accounts for, beyond what `known` does. */
  worth(cover: Cover, known: Cover = this.nothing): number {
    let total = 0;
    for (let index = 0; index < cover.length; index++)
      total += (this.weights[index] ?? 0) * Math.max(0, (cover[index] ?? 0) - (known[index] ?? 0));
    return total;
  }

  /** Whether a word is the only one of a longer name that a cover accounts for. */
  isHalfName(place: number, cover: Cover): boolean {
    const isName = (other: number): boolean => {
      const word = this.words[other];
      return (
        word !== undefined &&
        word.value > 0.5 &&
        Math.abs(word.token - at(this.words, place).token) === Math.abs(other - place) &&
        /^\p{Lu}/u.test(at(this.sentence.tokens, word.token).text)
      );
    };
    const beside = [place - 1, place + 1].filter(isName);
    return isName(place) && beside.length > 0 && beside.every((other) => at(cover, other) === 0);
  }

  /** The highest cosine between a word of a text and one of the words in these places. */
  nearestIn(text: string, places: readonly number[]): number {
    const vectors = wordsIn(text).flatMap((word) => this.vocabulary.vectors.get(word) ?? []);
    return Math.max(
      0,
      ...vectors.flatMap((vector) =>
        places.map((place) => dot(vector, at(this.words, place).vector)),
      ),
    );
  }

  /** Accounts for the clause's first word, by this much. */
  verbCover(amount: number): Cover {
    return Float32Array.from(this.words, ({ token, value }) =>
      token === this.clause.first ? amount * (1 - value) : 0,
    );
  }

  /** A record's text is matched by its letters alone, and a control's `loosely`, by its meaning too. */
  match(text: string, loosely: boolean): Match {
    const key = `${loosely} ${text}`;
    const match = this.matches.get(key) ?? this.compare(wordsIn(text), loosely);
    this.matches.set(key, match);
    return match;
  }

  private compare(own: readonly string[], loosely: boolean): Match {
    // "Mark as unread" is no way to mark as read.
    const says = (word: string): boolean =>
      this.words.some(({ text }) => kinship(word, text) > 0.8);
    const isOpposite =
      loosely &&
      own.length <= 4 &&
      own.some((word) => NEGATION.test(word) && !says(word) && says(word.replace(NEGATION, "")));
    if (isOpposite) return { cover: this.nothing, share: 0, isOpposite };
    const likenesses = own.map((word) => this.likenessOf(word, loosely).slice());
    // "Cashback" is "cash back".
    for (const [place, word] of own.slice(1).entries()) {
      const index = this.words.findIndex(({ text }) => text === at(own, place) + word);
      if (index >= 0)
        for (const likeness of likenesses.slice(place, place + 2)) likeness[index] = 1;
    }
    const rarities = own.map((word) => Math.max(0.1, this.vocabulary.rarityOf(word)));
    const said = likenesses.map((likeness) =>
      Math.max(
        0,
        ...this.words.map((word, index) => at(likeness, index) * (this.has(word) ? 1 : ELSEWHERE)),
      ),
    );
    return {
      cover: joined(this.nothing, ...likenesses),
      share: sum(said.map((each, place) => each * at(rarities, place))) / (sum(rarities) || 1),
    };
  }

  private likenessOf(word: string, loosely: boolean): Cover {
    const key = `${loosely} ${word}`;
    const vector = loosely ? this.vocabulary.vectors.get(word) : undefined;
    const { words } = this;
    const likeness =
      this.likenesses.get(key) ??
      Float32Array.from(words, ({ text, vector: own, value }, index) => {
        const isCompound = [
          `${words[index - 1]?.text}${text}`,
          `${text}${words[index + 1]?.text}`,
        ].includes(word);
        // "Unstar" is a way to speak of a star.
        const undone =
          loosely && NEGATION.test(text) ? 0.85 * kinship(word, text.replace(NEGATION, "")) : 0;
        const meaning =
          vector && !/\d/.test(text + word)
            ? (dot(vector, own) - UNRELATED) / (0.8 - UNRELATED)
            : 0;
        return Math.max(
          Number(isCompound),
          kinship(word, text),
          undone,
          SYNONYM * Math.min(1, meaning) * (1 - value / 2),
        );
      });
    this.likenesses.set(key, likeness);
    return likeness;
  }
}
