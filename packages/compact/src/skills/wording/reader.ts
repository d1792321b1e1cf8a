import { at, mean, stemOf, sum } from "@tandem/core/common";
import type { SentenceEncoder } from "../../encoder/sentence-encoder.ts";
import { dot, type Vector } from "../../encoder/vectors.ts";
import { overlap } from "../text.ts";
import { Binder, type Binding } from "./binding.ts";
import { type Gist, gistOf } from "./gist.ts";
import type { Job } from "./job.ts";
import { type Phrase, phrasesOf } from "./phrases.ts";
import { type JobProfile, profileOf, type SlotProfile, stemsOf } from "./profile.ts";
import { encodeSentence, type Sentence, tagged } from "./sentence.ts";
import { spell } from "./spelling.ts";
import { added, type NamedNumbers, scoreOf, softmax, type WordingWeights } from "./weights.ts";

/** What an instruction may mean. */
export interface Reading {
  /** The job's place in the reader's list. */
  job: number;
  values: string[];
  /** That this is the job, with these values. What the readings leave is for "none of them". */
  probability: number;
}

/** A job with its best binding, as the model `choice` sees it. */
export interface Option {
  job: number;
  binding: Binding;
  features: NamedNumbers;
}

/** Longer instructions are not read, since the spans to score grow with the square. */
const MOST_TOKENS = 250;
/** Words less alike than this have nothing to do with each other. */
const UNRELATED = 0.25;

const likeness = (vector: Vector, others: readonly { vector: Vector }[]): number =>
  Math.max(0, ...others.map((other) => (dot(vector, other.vector) - UNRELATED) / (1 - UNRELATED)));

/** The share of one side's weight that the other side's words account for. */
function coverage(words: Gist["words"], others: readonly { vector: Vector }[]): number {
  const total = sum(words.map(({ weight }) => weight));
  return sum(words.map(({ vector, weight }) => weight * likeness(vector, others))) / (total || 1);
}

/** The most weight that a single word has unaccounted for. */
function worstGap(words: Gist["words"], others: readonly { vector: Vector }[]): number {
  return Math.max(0, ...words.map(({ vector, weight }) => weight * (1 - likeness(vector, others))));
}

/** Tells which of some jobs an instruction asks for, and with which values. */
export class InstructionReader {
  readonly slots: readonly SlotProfile[];
  /** The stems of the labels of what jobs enter or choose. */
  private readonly fields: string[];

  private constructor(
    readonly profiles: readonly JobProfile[],
    private readonly weights: WordingWeights,
    private readonly encoder: SentenceEncoder,
  ) {
    this.slots = profiles.flatMap(({ slots }) => slots);
    this.fields = profiles
      .flatMap(({ job }) => job.slots)
      .flatMap(({ kind, label }) => (kind === "record" ? [] : stemOf(label)));
  }

  static async of(
    jobs: readonly Job[],
    weights: WordingWeights,
    encoder: SentenceEncoder,
  ): Promise<InstructionReader> {
    const profiles = await Promise.all(jobs.map((job) => profileOf(job, weights, encoder)));
    return new InstructionReader(profiles, weights, encoder);
  }

  /** The likeliest first. */
  async read(instruction: string): Promise<Reading[]> {
    const sentence = tagged(await encodeSentence(instruction, this.encoder), this.weights.tagger);
    if (sentence.tokens.length > MOST_TOKENS) return [];
    const options = await this.options(sentence);
    const scores = options.map(({ features }) => scoreOf(this.weights.choice, features));
    const chances = softmax([...scores, 0]);
    return options
      .map(({ job, binding }, index) => ({
        job,
        values: binding.phrases.map((phrase, slot) =>
          spell(sentence, phrase, at(at(this.profiles, job).job.slots, slot)),
        ),
        probability: at(chances, index) * binding.probability,
      }))
      .sort((a, b) => b.probability - a.probability);
  }

  async options(sentence: Sentence): Promise<Option[]> {
    const { weights, encoder } = this;
    const phrases = phrasesOf(sentence, this.slots);
    const said = new Set(sentence.tokens.flatMap(stemsOf));
    const bound = this.profiles.flatMap((profile, job) => {
      if (!profile.job.requiredWords.every((word) => said.has(word))) return [];
      const binder = new Binder(sentence, profile);
      const [binding] = binder.bindings(phrases, weights.binding);
      return binding ? { job, profile, binding, own: binder.featuresOf(binding.phrases) } : [];
    });
    const options: Option[] = [];
    for (const { job, profile, binding, own } of bound) {
      const gist = await gistOf(sentence, binding.phrases, weights.operation, encoder);
      const isLeft = (phrase: Phrase): boolean =>
        !binding.phrases.some((used) => overlap(used, phrase) || used.plain === phrase.plain) &&
        !stemsOf(phrase).every((stem) => profile.stems.has(stem));
      const left = new Set(gist.words.map(({ text }) => stemOf(text)));
      const whole = {
        job: 1,
        sure: Math.log(binding.probability),
        namesLeft: Number(phrases.some((phrase) => phrase.knownTo.length > 0 && isLeft(phrase))),
        fieldsLeft: Number(this.fields.some((stem) => left.has(stem) && !profile.stems.has(stem))),
        requiredSaid: Number(profile.job.requiredWords.length > 0),
      };
      options.push({ job, binding, features: added([own, this.agreement(gist, profile), whole]) });
    }
    return options;
  }

  private agreement(gist: Gist, profile: JobProfile): NamedNumbers {
    const { gists, slots } = profile;
    const words = gists.flatMap((own) => own.words);
    const labels = slots.map(({ label }) => ({ vector: label }));
    const rivals = this.profiles.filter(({ job }) => job.name !== profile.job.name);
    /** A word tells jobs apart by as much as few of them have it. */
    const telling = (word: Gist["words"][number]): Gist["words"][number] => {
      const uses = rivals.filter(({ stems }) => stems.has(stemOf(word.text))).length;
      return { ...word, weight: word.weight / (1 + uses) };
    };
    const best = (of: (own: Gist) => number): number => Math.max(...gists.map(of));
    const operation = mean(
      gists.map(({ operations }) =>
        sum(operations.map((chance, index) => chance * at(gist.operations, index))),
      ),
    );
    return {
      meaning: best(({ vector }) => dot(vector, gist.vector)),
      operation,
      logOperation: Math.log(operation),
      recall: best((own) => coverage(own.words, gist.words)),
      tellingRecall: best((own) => coverage(own.words.map(telling), gist.words)),
      precision: coverage(gist.words, [...words, ...labels]),
      tellingPrecision: coverage(gist.words.map(telling), [...words, ...labels]),
      worstRecall: best((own) => -worstGap(own.words.map(telling), gist.words)),
      worstPrecision: -worstGap(gist.words, [...words, ...labels]),
      saysLittle: Number(gist.words.length < 2),
      labelsSaid: mean(labels.map(({ vector }) => likeness(vector, gist.words))),
    };
  }
}
