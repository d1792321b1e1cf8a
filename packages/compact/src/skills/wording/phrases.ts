import { at, mean, range, sum } from "@tandem/core/common";
import { ENCODER_WIDTH } from "../../encoder/sentence-encoder.ts";
import { directionOf, type Vector } from "../../encoder/vectors.ts";
import { occurrences, overlap, plain, type Span, textOf, within } from "../text.ts";
import { marksOf, type SlotProfile, shapesOf, wordCount } from "./profile.ts";
import { endsSentence, isQuote, type Sentence } from "./sentence.ts";
import type { NamedNumbers } from "./weights.ts";

/** A longer value must be quoted, or run from a colon to the instruction's end. */
const LONGEST_PHRASE = 24;
/** The tagger is never trusted further than this. */
const LEAST_CHANCE = 1e-3;

export const logChance = (chance: number): number => Math.log(Math.max(chance, LEAST_CHANCE));
const isCapital = (word = ""): boolean => /^\p{Lu}./u.test(word);

/** A span that may be a value, with all that is true of it whatever its slot. */
export class Phrase implements Span {
  readonly plain: string;
  readonly shapes: string[];
  readonly words: number;
  /** The commas and stops within it, unless it is quoted. */
  readonly marks: string[];
  /** How likely it is to name something that exists. */
  readonly sought: number;
  /** The slots, of any job, that know it as a value. */
  readonly knownTo: SlotProfile[];
  readonly features: NamedNumbers;
  private direction?: Vector;

  constructor(
    private readonly sentence: Sentence,
    readonly first: number,
    readonly last: number,
    slots: readonly SlotProfile[],
  ) {
    const { tokens, tags, rarities } = sentence;
    const text = textOf(sentence.text, tokens, this);
    const [inside, [opening, ...rest]] = [within(tokens, this), within(tags, this)];
    const [before, after] = [tokens[first - 1], tokens[last + 1]];
    const followsOpening = first === 1 || endsSentence(tokens[first - 2]);
    const cutsFront = isCapital(before?.text) && isCapital(text);
    const holdsQuote = inside.some(isQuote);
    const isQuoted = isQuote(before) && isQuote(after) && !holdsQuote;
    this.marks = isQuoted ? [] : marksOf(text);
    this.plain = plain(text);
    this.shapes = shapesOf(text);
    this.words = wordCount(text);
    this.sought = mean(within(tags, this).map(({ sought }) => sought));
    this.knownTo = slots.filter(({ known }) => known.has(this.plain));
    this.features = {
      opens: logChance(opening?.opens ?? 0),
      continues: sum(rest.map(({ continues }) => logChance(continues))),
      ends: logChance(1 - (tags[last + 1]?.continues ?? 0)),
      lastInside: logChance(1 - at(tags, last).other),
      leastInside: logChance(Math.min(...within(tags, this).map(({ other }) => 1 - other))),
      endsOnCommonWord: isQuoted ? 0 : 1 - at(rarities, last),
      opensOnCommonWord: isQuoted || /^\p{Lu}/u.test(text) ? 0 : 1 - at(rarities, first),
      quoted: Number(isQuoted),
      holdsQuote: Number(holdsQuote),
      closesClause: Number(!after?.plain),
      opensClause: Number(!before?.plain),
      followsOpening: Number(cutsFront && followsOpening),
      followsCapital: Number(isCapital(before?.text) && !followsOpening),
      cutsCapitals:
        Number(cutsFront && !followsOpening) +
        Number(isCapital(after?.text) && isCapital(inside.at(-1)?.text)),
      knownInApp: Number(this.knownTo.length > 0),
    };
  }

  get vector(): Vector {
    this.direction ??= directionOf(within(this.sentence.vectors, this), ENCODER_WIDTH);
    return this.direction;
  }

  /** Where else the sentence says it. */
  repeats(): Span[] {
    return occurrences(this.plain, this.sentence.tokens).filter((other) => !overlap(other, this));
  }
}

/** `slots` are those of all jobs. */
export function phrasesOf(sentence: Sentence, slots: readonly SlotProfile[]): Phrase[] {
  const { tokens } = sentence;
  const words = range(tokens.length).filter((index) => at(tokens, index).plain);
  const mayBeLong = (first: number, last: number): boolean =>
    /^["“:]$/.test(tokens[first - 1]?.text ?? "") &&
    (last === words.at(-1) || tokens.slice(last + 1, last + 3).some(isQuote));
  return words.flatMap((first, place) =>
    words
      .slice(place)
      .filter((last, more) => more < LONGEST_PHRASE || mayBeLong(first, last))
      .map((last) => new Phrase(sentence, first, last, slots)),
  );
}
