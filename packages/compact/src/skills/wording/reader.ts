import { at, stemOf, sum } from "@tandem/core/common";
import type { SentenceEncoder } from "../../encoder/sentence-encoder.ts";
import { softmax } from "../../encoder/vectors.ts";
import { fill, overlap, within } from "../text.ts";
import { Binder, type Binding } from "./binding.ts";
import { gistOf } from "./gist.ts";
import type { Job } from "./job.ts";
import { entailmentFeatures, likenessFeatures } from "./likeness.ts";
import { type Phrase, phrasesOf } from "./phrases.ts";
import { isWordedBy, type JobProfile, profileOf, type SlotProfile, stemsOf } from "./profile.ts";
import { encodeSentence, type Sentence, tagged } from "./sentence.ts";
import { spell } from "./spelling.ts";
import { type NamedNumbers, scoreOf, type WordingWeights } from "./weights.ts";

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
  values: string[];
  features: NamedNumbers;
}

/** Longer instructions are not read, since the spans to score grow with the square. */
const MOST_TOKENS = 250;
/** The tagger's chance above which a word is surely no value's. */
const NO_VALUE = 0.9;
/** So many jobs are shortlisted, if their odds against "none of them" are at least e to this power. */
const FINALISTS = 3;
const HOPELESS = -6;
/** The chance from which a request and a job both count as deleting. */
const DELETES = 0.3;

/**
 * The likeliest binding, with the chances of those that are as good as it. They may cut a record's name
 * elsewhere, since the page settles that: it does not have the wrong one.
 */
function bestOf(bindings: readonly Binding[], { slots }: JobProfile): Binding | undefined {
  const [best] = bindings;
  if (!best) return undefined;
  const agreeing = bindings.filter(({ phrases }) =>
    phrases.every((phrase, slot) => {
      const own = at(best.phrases, slot);
      return (
        phrase.plain === own.plain || (at(slots, slot).kind !== "text" && overlap(phrase, own))
      );
    }),
  );
  return { ...best, probability: sum(agreeing.map(({ probability }) => probability)) };
}

/**
 * What is left of a job's chance after two doubts that are set, not fitted. Their mistakes destroy data.
 * "Delete the town of Gus" does not delete Gus, and "raise it by 5" does not make it 5.
 */
function afterDoubts(features: NamedNumbers): number {
  const { asShown, labelLeft, "both delete": deletes = 0, "asks adjust": adjusts = 0 } = features;
  if (asShown) return 1;
  return labelLeft && deletes > DELETES ? 0 : (1 - adjusts) ** 2;
}

/** Tells which of some jobs an instruction asks for, and with which values. */
export class InstructionReader {
  readonly slots: readonly SlotProfile[];
  /** The stems of the labels of what jobs enter or choose. */
  private readonly fields: string[];
  /** The stems of each label but that of a job's own record. */
  private readonly labels: string[][];

  private constructor(
    readonly profiles: readonly JobProfile[],
    private readonly weights: WordingWeights,
    private readonly encoder: SentenceEncoder,
  ) {
    this.slots = profiles.flatMap(({ slots }) => slots);
    this.fields = profiles
      .flatMap(({ job }) => job.slots)
      .flatMap(({ kind, label }) => (kind === "record" ? [] : stemOf(label)));
    this.labels = profiles.flatMap(({ job }) => {
      const record = job.slots.find(({ kind }) => kind === "record");
      return job.slots.flatMap((slot) => (slot === record ? [] : [stemsOf({ plain: slot.label })]));
    });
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
    const options = await this.finalists(sentence, await this.options(sentence));
    const scores = options.map(({ features }) => scoreOf(this.weights.choice, features));
    const chances = softmax([...scores, 0]);
    return options
      .map(({ job, binding, values, features }, index) => ({
        job,
        values,
        probability: at(chances, index) * binding.probability * afterDoubts(features),
      }))
      .sort((a, b) => b.probability - a.probability);
  }

  /** The likeliest options, each with what the entailment model makes of its job's own wordings. */
  async finalists(sentence: Sentence, options: readonly Option[]): Promise<Option[]> {
    const merit = ({ features }: Option): number => scoreOf(this.weights.shortlist, features);
    const likeliest = options
      .filter((option) => merit(option) > HOPELESS)
      .sort((a, b) => merit(b) - merit(a))
      .slice(0, FINALISTS);
    return Promise.all(
      likeliest.map(async (option) => {
        const { wordings } = at(this.profiles, option.job).job;
        const shown = wordings.map((wording) => fill(wording, option.values));
        const entailment = await entailmentFeatures(sentence.text, shown);
        return { ...option, features: { ...option.features, ...entailment } };
      }),
    );
  }

  async options(sentence: Sentence): Promise<Option[]> {
    const { weights, encoder } = this;
    const phrases = phrasesOf(sentence, this.slots);
    const said = new Set(sentence.tokens.flatMap(stemsOf));
    const bound = this.profiles.flatMap((profile, job) => {
      if (!profile.job.requiredWords.every((word) => said.has(word))) return [];
      const binder = new Binder(sentence, profile);
      const binding = bestOf(binder.bindings(phrases, weights.binding), profile);
      return binding ? { job, profile, binding, own: binder.featuresOf(binding.phrases) } : [];
    });
    const options: Option[] = [];
    for (const { job, profile, binding, own } of bound) {
      // A slot may have taken the "Which" of a question, for want of a value. The gist keeps it.
      const masked = binding.phrases.filter(
        (phrase) =>
          phrase.knownTo.length > 0 ||
          within(sentence.tags, phrase).some(({ other }) => other < NO_VALUE),
      );
      const gist = await gistOf(sentence, masked, weights.operation, encoder);
      const isLeft = (phrase: Phrase): boolean =>
        !binding.phrases.some((used) => overlap(used, phrase) || used.plain === phrase.plain) &&
        !isWordedBy(phrase, profile);
      const left = new Set(gist.words.map(({ text }) => stemOf(text)));
      const whole = {
        job: 1,
        noValues: binding.phrases.length - masked.length,
        sure: Math.log(binding.probability),
        namesLeft: Number(phrases.some((phrase) => phrase.knownTo.length > 0 && isLeft(phrase))),
        fieldsLeft: Number(this.fields.some((stem) => left.has(stem) && !profile.stems.has(stem))),
        labelLeft: Number(
          this.labels.some(
            (stems) =>
              stems.every((stem) => left.has(stem)) &&
              stems.some((stem) => !profile.stems.has(stem)),
          ),
        ),
        requiredSaid: Number(profile.job.requiredWords.length > 0),
      };
      const rivals = this.profiles.filter((other) => other.job.name !== profile.job.name);
      const likeness = likenessFeatures(gist, profile, rivals);
      options.push({
        job,
        binding,
        values: binding.phrases.map((phrase, slot) =>
          spell(sentence, phrase, at(profile.job.slots, slot)),
        ),
        features: { ...own, ...likeness, ...whole },
      });
    }
    return options;
  }
}
