import { at } from "@tandem/core/common";
import type { AppMap } from "@tandem/core/learning";
import type { SentenceEncoder } from "../../encoder/sentence-encoder.ts";
import { dot, type Vector } from "../../encoder/vectors.ts";
import { type Span, textOf } from "../text.ts";
import { encodeSentence, tagged } from "../wording/sentence.ts";
import type { WordingWeights } from "../wording/weights.ts";
import { areSame, type Candidate, summaryOf } from "./candidate.ts";
import { candidatesFor } from "./candidates.ts";
import { confidenceIn, scoreOfNone } from "./confidence.ts";
import { namesOf } from "./entries.ts";
import { intentOf } from "./intent.ts";
import { Request, type Vocabulary, wordsIn } from "./request.ts";
import { choiceOf } from "./routes.ts";

/** Longer instructions are not read. */
const MOST_TOKENS = 120;
const MOST_PARTS = 4;
/** So many candidates are compared with the request as whole sentences. */
const FINALISTS = 12;

/** In words' worth: what a sentence's likeness to a candidate counts for, and what a further part costs. */
const MEANING = 2;
const PART = 0.8;
/** Sentences on one app are about this alike, whatever they ask for. */
const USUAL_LIKENESS = 0.4;
/** A clause is a part of its own only if it names an action this clearly. */
const PART_EVIDENCE = 0.4;

/** One part of an instruction, and what it most likely means. */
export interface Part {
  candidate: Candidate;
  confidence: number;
  /** It would do as an instruction by itself. */
  standsAlone: boolean;
}

/** Two clauses about one new record fill in one form. */
const repeats = ({ candidate: earlier }: Part, { candidate }: Part): boolean =>
  areSame(earlier, candidate) ||
  (earlier.skill === candidate.skill && candidate.skill.kind === "create");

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
        field.kind === "text" && field.value.length <= 30 ? field.value : "",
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

  /** Whether it most likely says what not to do. */
  async refrains(instruction: string): Promise<boolean> {
    return (await intentOf(instruction, this.weights, this.encoder)).refrains > 0.5;
  }

  /** Its parts in order. None if nothing on the map fits. */
  async read(instruction: string): Promise<Part[]> {
    const sentence = tagged(await encodeSentence(instruction, this.encoder), this.weights.tagger);
    if (sentence.tokens.length > MOST_TOKENS || sentence.tokens.length === 0) return [];
    const request = await Request.of(sentence, this.vocabulary, this.encoder);
    const { length } = sentence.tokens;

    // The best way to read the instruction up to each joint.
    const ways: { start: number; parts: Part[]; score: number }[] = [
      { start: 0, parts: [], score: 0 },
    ];
    for (const end of [...request.joints.slice(0, 2 * MOST_PARTS), length]) {
      const longer = [];
      for (const { start, parts, score } of ways.filter(
        (way) => way.start < end && way.parts.length < MOST_PARTS,
      )) {
        const part = await this.partOf(request, { first: start, last: end - 1 });
        const isWhole = start === 0 && end === length;
        if (
          part &&
          (isWhole || part.standsAlone) &&
          !parts.some((earlier) => repeats(earlier, part))
        )
          longer.push({
            start: end + 1,
            parts: [...parts, part],
            score: score + part.candidate.score - PART,
          });
      }
      ways.push(...longer.sort((a, b) => b.score - a.score).slice(0, 1));
    }
    return ways.find(({ start }) => start > length)?.parts ?? [];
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
    const { lastClause } = request;
    const reading = {
      request,
      intent,
      closing:
        lastClause &&
        (await intentOf(textOf(text, tokens, lastClause), this.weights, this.encoder)),
      directionOf: (name: string) => this.directions.get(name) ?? 0,
    };
    const found = candidatesFor(this.map, reading);
    const finalists: Candidate[] = [];
    for (const candidate of found) {
      if (finalists.length === FINALISTS) break;
      if (!finalists.some((other) => areSame(other, candidate))) finalists.push(candidate);
    }
    for (const candidate of finalists) {
      const summary = await this.encoder.embed(summaryOf(candidate));
      candidate.score += MEANING * (dot(intent.vector, summary) - USUAL_LIKENESS);
    }
    const [candidate] = finalists.sort((a, b) => b.score - a.score);
    if (!candidate) return undefined;
    const standsAlone =
      candidate.evidence > PART_EVIDENCE && candidate.score > scoreOfNone(candidate, reading);
    return { candidate, standsAlone, confidence: confidenceIn(finalists, reading) };
  }
}
