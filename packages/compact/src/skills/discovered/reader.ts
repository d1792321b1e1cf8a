import { at, sum } from "@tandem/core/common";
import type { AppMap } from "@tandem/core/learning";
import type { SentenceEncoder } from "../../encoder/sentence-encoder.ts";
import { dot, type Vector } from "../../encoder/vectors.ts";
import { type Span, textOf } from "../text.ts";
import { encodeSentence, tagged } from "../wording/sentence.ts";
import { softmax, type WordingWeights } from "../wording/weights.ts";
import { areSame, type Candidate, CandidateFinder, summaryOf } from "./candidates.ts";
import { ENTRY, namesOf } from "./entries.ts";
import { intentOf } from "./intent.ts";
import { Request, type Vocabulary, wordsIn } from "./request.ts";
import { choiceOf } from "./routes.ts";
import { valuesOf } from "./values.ts";

/** Longer instructions are not read. */
const MOST_TOKENS = 120;
const MOST_PARTS = 4;
/** So many candidates are compared with the request as whole sentences. */
const FINALISTS = 12;
export const T = {
  MEANING: 2,
  TEMPERATURE: 0.25,
  ENOUGH: 0.25,
  BASE: 0.8,
  PART: 0.8,
  LEFT: 0.2,
  GIVEN: 0.8,
  DOUBT: 0.4,
  UNSAID: 0.2,
  UNUSED: 0.55,
};

/** One part of an instruction, and what it most likely means. */
export interface Part {
  candidate: Candidate;
  confidence: number;
  /** How far its score is above that of doing nothing. */
  margin: number;
  rivals: Candidate[];
}

/** The texts that name an app's controls, and not its records. */
function controlTexts({ screens, forms, skills }: AppMap): string[] {
  const links = screens.flatMap((screen) => screen.links).filter(({ isRecord }) => !isRecord);
  return [
    ...screens.map(({ title }) => title),
    ...links.flatMap((link) => [
      choiceOf(link),
      link.section,
      link.target.name,
      ...link.target.captions,
      ...(link.target.context.length <= 3 ? link.target.context : []),
    ]),
    ...forms
      .flat()
      .flatMap((field) => [
        ...namesOf(field),
        ...(field.options.length <= 12 ? field.options.map(({ name }) => name) : []),
      ]),
    ...skills.flatMap(({ name, subject, words, wordings }) => [
      name,
      subject,
      ...words,
      ...wordings,
    ]),
  ];
}

/** Tells which of a map's skills an instruction asks for, on which records and with which values. */
export class MapReader {
  private constructor(
    private readonly map: AppMap,
    private readonly weights: WordingWeights,
    private readonly encoder: SentenceEncoder,
    private readonly vocabulary: Vocabulary,
    private readonly directions: ReadonlyMap<string, number>,
  ) {}

  static async of(
    map: AppMap,
    weights: WordingWeights,
    encoder: SentenceEncoder,
  ): Promise<MapReader> {
    const vectors = new Map<string, Vector>();
    for (const word of new Set(controlTexts(map).flatMap(wordsIn)))
      if (!/\d/.test(word)) vectors.set(word, await encoder.embed(word));
    const links = map.screens
      .flatMap((screen) => screen.links)
      .filter(
        ({ isRecord, target }) =>
          !isRecord && ["button", "radio", "menuitem", "text"].includes(target.role),
      );
    const radios = map.forms.flat().filter(({ target }) => target.role === "radio");
    const directions = new Map<string, number>();
    for (const name of new Set([
      ...links.map(choiceOf),
      ...radios.map(({ target }) => target.name),
    ])) {
      const { direction } = await intentOf(name, weights, encoder);
      directions.set(name, direction * Math.abs(direction));
    }
    const rarities = new Map<string, number>();
    const rarityOf = (word: string): number => {
      if (!rarities.has(word)) rarities.set(word, encoder.rarityOf(word));
      return rarities.get(word) ?? 1;
    };
    return new MapReader(map, weights, encoder, { vectors, rarityOf }, directions);
  }

  /** Its parts in order. None if nothing on the map fits. */
  async read(instruction: string): Promise<Part[]> {
    const sentence = tagged(await encodeSentence(instruction, this.encoder), this.weights.tagger);
    if (sentence.tokens.length > MOST_TOKENS || sentence.tokens.length === 0) return [];
    const request = await Request.of(sentence, this.vocabulary, this.encoder);
    const joints = this.jointsOf(request).slice(0, 2 * MOST_PARTS);
    const ends = [...joints, sentence.tokens.length];

    // The best way to read the instruction up to each joint.
    const ways: { start: number; parts: Part[]; score: number }[] = [
      { start: 0, parts: [], score: T.PART },
    ];
    for (const end of ends) {
      const longer = [];
      for (const { start, parts, score } of ways) {
        const part =
          parts.length < MOST_PARTS && start < end
            ? await this.partOf(request, { first: start, last: end - 1 })
            : undefined;
        const isWhole = start === 0 && end === sentence.tokens.length;
        const isAnother =
          part &&
          (isWhole || (part.margin > 0 && part.candidate.evidence > 0.4)) &&
          !parts.some(
            ({ candidate }) =>
              areSame(candidate, part.candidate) ||
              (candidate.skill === part.candidate.skill && candidate.skill.kind === "create"),
          );
        if (part && isAnother)
          longer.push({
            start: end + 1,
            parts: [...parts, part],
            score: score + part.candidate.score - T.PART,
          });
      }
      ways.push(...longer.sort((a, b) => b.score - a.score).slice(0, 1));
    }
    return ways.find(({ start }) => start > sentence.tokens.length)?.parts ?? [];
  }

  /** Where one clause may end and the next begin. */
  private jointsOf(request: Request): number[] {
    const { tokens } = request.sentence;
    const quotations = valuesOf(request).filter(({ isQuoted }) => isQuoted);
    return tokens.flatMap(({ text }, index) => {
      const isJoint =
        /^(and|but|then|[,;.])$/i.test(text) &&
        !/^(and|but|then)$/i.test(tokens[index + 1]?.text ?? "and");
      return isJoint && !quotations.some(({ first, last }) => first <= index && index <= last)
        ? index
        : [];
    });
  }

  private async partOf(whole: Request, clause: Span): Promise<Part | undefined> {
    const { text, tokens } = whole.sentence;
    const request = whole.within(clause);
    const own = await intentOf(textOf(text, tokens, clause), this.weights, this.encoder);
    // In "Revoke the A and the B", the second clause has no verb of its own.
    const isVerbless =
      clause.first > 0 &&
      (at(whole.sentence.tags, clause.first).other < 0.5 ||
        this.vocabulary.rarityOf(at(tokens, clause.first).plain) < 0.1);
    const intent = isVerbless ? await intentOf(text, this.weights, this.encoder) : own;
    const found = new CandidateFinder(
      this.map,
      request,
      intent,
      (name) => this.directions.get(name) ?? 0,
    ).find();
    const finalists: Candidate[] = [];
    for (const candidate of found) {
      if (finalists.length === FINALISTS) break;
      if (!finalists.some((other) => areSame(other, candidate))) finalists.push(candidate);
    }
    for (const candidate of finalists)
      candidate.score +=
        T.MEANING * (dot(intent.vector, await this.encoder.embed(summaryOf(candidate))) - 0.4);
    const [candidate, ...rivals] = finalists.sort((a, b) => b.score - a.score);
    if (!candidate) return undefined;
    const given = T.GIVEN * request.worth(candidate.given);
    const left = request.worth(
      Float32Array.from(
        request.words,
        ({ value }, place) => value * Number(at(candidate.cover, place) < 0.3),
      ),
    );
    const unused = valuesOf(request).filter(
      ({ isQuoted, type, places }) =>
        (isQuoted || type !== "text") &&
        places.every(
          (place) => at(candidate.cover, place) < 0.3 && at(request.weights, place) > 0.8,
        ),
    );
    const nothing =
      given +
      T.ENOUGH * (request.total - given) -
      T.BASE +
      T.LEFT * left +
      3 * intent.changesNothing;
    const chances = softmax(
      [...finalists.map(({ score }) => score), nothing].map((score) => score / T.TEMPERATURE),
    );
    return {
      candidate,
      rivals,
      confidence:
        at(chances, 0) *
        T.UNUSED ** unused.length *
        Math.min(1, Math.max(0, candidate.evidence - T.UNSAID) / 0.3) *
        Math.exp(
          -T.DOUBT * sum(candidate.entries.flat().map(({ cost }) => Math.max(0, cost - ENTRY))),
        ),
      margin: candidate.score - nothing,
    };
  }
}
