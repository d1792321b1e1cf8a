import { at, sum } from "@tandem/core/common";
import { dot, softmax } from "../../encoder/vectors.ts";
import { fill, overlap, plain, within } from "../text.ts";
import type { Phrase } from "./phrases.ts";
import { isWordedBy, type JobProfile, type SlotProfile, spelled } from "./profile.ts";
import type { Sentence } from "./sentence.ts";
import { leftovers, slotFeatures } from "./slot-features.ts";
import { added, type NamedNumbers, scoreOf } from "./weights.ts";

/** One way to fill a job's slots. */
export interface Binding {
  phrases: Phrase[];
  /** Among the ways that were found. */
  probability: number;
}

/** Only the phrases most like a value are tried in each slot. */
const PHRASES_SCORED = 20;
const BEAM = 12;

/** How well phrases fit their slots, and how much they gain by leaving fewer values over. */
interface Merits {
  fit: number;
  cover: number;
}

/** The best by each of two orders, since one long phrase covers what other slots would take. */
function bestOf<T extends Merits>(items: readonly T[], count: number): T[] {
  const top = (score: (item: T) => number): T[] =>
    items.toSorted((a, b) => score(b) - score(a)).slice(0, count);
  return [...new Set([...top(({ fit }) => fit), ...top(({ fit, cover }) => fit + cover)])];
}

/** A beam search over each slot's phrases, of which no two may overlap. */
function search(
  slots: readonly (Merits & { phrase: Phrase })[][],
): (Merits & { phrases: Phrase[] })[] {
  let beam: (Merits & { phrases: Phrase[] })[] = [{ phrases: [], fit: 0, cover: 0 }];
  for (const tried of slots) {
    const longer = beam.flatMap((start) =>
      tried
        .filter(({ phrase }) => !start.phrases.some((other) => overlap(other, phrase)))
        .map(({ phrase, fit, cover }) => ({
          phrases: [...start.phrases, phrase],
          fit: start.fit + fit,
          cover: start.cover + cover,
        })),
    );
    beam = bestOf(longer, BEAM);
  }
  return beam;
}

/** Scores the ways to fill one job's slots from one sentence. */
export class Binder {
  private readonly left: NamedNumbers[];
  private readonly labelFits: number[][];

  constructor(
    private readonly sentence: Sentence,
    private readonly profile: JobProfile,
  ) {
    this.left = leftovers(sentence, profile);
    this.labelFits = profile.slots.map(({ label }) =>
      sentence.vectors.map((each) => dot(each, label)),
    );
  }

  /** The likeliest first. None if the sentence has too few words. */
  bindings(phrases: readonly Phrase[], weights: NamedNumbers): Binding[] {
    const { tokens } = this.sentence;
    const leftScores = this.left.map((features) => scoreOf(weights, features));
    const all = phrases.map((phrase) => ({
      phrase,
      fit: scoreOf(weights, phrase.features),
      cover: -sum(within(leftScores, phrase)),
    }));
    const likely = new Set(bestOf(all, PHRASES_SCORED));

    const isFramed = ({ first, last }: Phrase, { before, after }: SlotProfile): boolean =>
      before.has(spelled(tokens[first - 1])) && after.has(spelled(tokens[last + 1]));
    const tried = this.profile.slots.map((profile, slot) =>
      all
        .filter((each) => likely.has(each) || isFramed(each.phrase, profile))
        .map((each) => ({
          ...each,
          fit: each.fit + scoreOf(weights, this.inSlot(each.phrase, slot)),
          isFramed: isFramed(each.phrase, profile),
        })),
    );
    // The demonstrated wording is searched by itself too, so that no odd value loses it.
    const found = [
      ...search(tried),
      ...search(tried.map((own) => own.filter((each) => each.isFramed))),
    ];
    const beam = [
      ...new Map(
        found.map((each) => [each.phrases.map(({ first, last }) => [first, last]).join(), each]),
      ).values(),
    ];
    const chances = softmax(
      beam.map(({ phrases, fit, cover }) => fit + cover + scoreOf(weights, this.asWhole(phrases))),
    );
    return beam
      .map(({ phrases }, index) => ({ phrases, probability: at(chances, index) }))
      .sort((a, b) => b.probability - a.probability);
  }

  /** A value that is said twice is not left over, though the search counts it so. */
  featuresOf(phrases: readonly Phrase[]): NamedNumbers {
    const spans = phrases.flatMap((phrase) => [phrase, ...phrase.repeats()]);
    const isLeft = (_: unknown, first: number): boolean =>
      !spans.some((span) => overlap(span, { first, last: first }));
    return added([
      ...phrases.flatMap((phrase, slot) => [phrase.features, this.inSlot(phrase, slot)]),
      ...this.left.filter(isLeft),
      this.asWhole(phrases),
    ]);
  }

  private inSlot(phrase: Phrase, slot: number): NamedNumbers {
    return slotFeatures(
      this.sentence,
      phrase,
      at(this.profile.slots, slot),
      at(this.labelFits, slot),
    );
  }

  private asWhole(phrases: readonly Phrase[]): NamedNumbers {
    const { wordings } = this.profile.job;
    const values = phrases.map((phrase) => phrase.plain);
    const order = new Set(at(wordings, 0).filter((piece) => typeof piece === "number"));
    const starts = [...order].map((slot) => at(phrases, slot).first);
    const isInOrder = starts.every((start, index) => start > (starts[index - 1] ?? -1));
    const said = plain(this.sentence.text);
    const isExact = wordings.some((wording) => plain(fill(wording, values)) === said);
    const { tokens } = this.sentence;
    // All that follows a closing colon is the value, however it reads.
    const isRest = ({ first, last }: Phrase): boolean =>
      tokens[first - 1]?.text === ":" && tokens.slice(last + 1).every((token) => !token.plain);
    const isUsual = (phrase: Phrase, slot: number): boolean => {
      if (isRest(phrase) && !phrase.marks.includes("stop")) return true;
      const {
        otherInitial,
        otherCase,
        otherSort,
        newComma,
        newStop,
        longer = 0,
      } = this.inSlot(phrase, slot);
      const trails = otherCase && at(this.sentence.tags, phrase.last).other > 0.5;
      return !(trails || otherInitial || otherSort || newComma || newStop) && longer < Math.LN2;
    };
    return {
      asShown: Number(isExact && phrases.every(isUsual)),
      inOrder: Number(starts.length > 1 && isInOrder),
      ownWordsAsValue: phrases.filter((phrase) => isWordedBy(phrase, this.profile)).length,
      saidTwice: Number(new Set(values).size < values.length),
      exactWording: Number(isExact),
    };
  }
}
