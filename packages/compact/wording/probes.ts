import { at, Random, range } from "@tandem/core/common";
import type { SentenceEncoder } from "../src/encoder/sentence-encoder.ts";
import { intents, operationInput } from "../src/skills/wording/gist.ts";
import { encodeWording, type FilledWording } from "../src/skills/wording/profile.ts";
import { taggerInput, tags } from "../src/skills/wording/sentence.ts";
import type { WordingWeights } from "../src/skills/wording/weights.ts";
import {
  asTyped,
  type CorpusJob,
  drawSlot,
  framings,
  readRequests,
  type Values,
} from "./corpus.ts";
import { fitProbe, type Labelled } from "./optimise.ts";

/** Each wording is read with this many sets of values. */
const DRAWS = 3;
/** The share of sets that are typed without capitals. */
export const LOWER_CASE = 0.08;

export interface ProbeExamples {
  tagger: Labelled[];
  operation: Labelled[];
}

function tagOf(
  { spans, tokens }: FilledWording,
  index: number,
  job: CorpusJob,
): (typeof tags)[number] {
  const span = spans.find(({ first, last }) => first <= index && index <= last);
  if (!span) return job.constants.includes(at(tokens, index).plain) ? "opens-sought" : "other";
  const role = at(job.slots, span.slot).kind === "text" ? "entered" : "sought";
  return `${span.first === index ? "opens" : "in"}-${role}`;
}

async function operationExample(
  sentence: FilledWording,
  intent: string,
  encoder: SentenceEncoder,
): Promise<Labelled> {
  const input = await operationInput(sentence, sentence.spans, encoder);
  return { input, label: intents.indexOf(intent) };
}

export async function probeExamples(
  jobs: readonly CorpusJob[],
  values: Values,
  encoder: SentenceEncoder,
): Promise<ProbeExamples> {
  const random = new Random("probes");
  const examples: ProbeExamples = { tagger: [], operation: [] };
  for (const job of jobs) {
    for (const wording of job.wordings) {
      for (const draw of range(DRAWS)) {
        const isLower = random.next() < LOWER_CASE;
        const drawn = job.slots
          .map(({ source }) => drawSlot(source, values, random))
          .map((value) => (isLower ? value.toLowerCase() : value));
        const sentence = await encodeWording(
          draw > 0 ? asTyped(wording, random) : wording,
          drawn,
          encoder,
        );
        for (const index of sentence.tokens.keys()) {
          const label = tags.indexOf(tagOf(sentence, index, job));
          examples.tagger.push({ input: taggerInput(sentence, index), label });
        }
        if (draw === 0)
          examples.operation.push(await operationExample(sentence, job.intent, encoder));
      }
    }
    for (const { intent, wording } of framings(job, random)) {
      const drawn = job.slots.map(({ source }) => drawSlot(source, values, random));
      const sentence = await encodeWording(wording, drawn, encoder);
      examples.operation.push(await operationExample(sentence, intent, encoder));
    }
  }
  return examples;
}

/** Of the requests that belong to no app. */
export async function requestExamples(encoder: SentenceEncoder): Promise<Labelled[]> {
  const examples: Labelled[] = [];
  for (const { intent, wording } of readRequests()) {
    const sentence = await encodeWording(wording, ["value"], encoder);
    examples.push(await operationExample(sentence, intent, encoder));
  }
  return examples;
}

export function fitProbes(
  parts: readonly ProbeExamples[],
): Pick<WordingWeights, keyof ProbeExamples> {
  const all = (probe: keyof ProbeExamples): Labelled[] => parts.flatMap((part) => part[probe]);
  return {
    tagger: fitProbe(all("tagger"), tags.length, { epochs: 3, rate: 1, decay: 5e-6 }),
    operation: fitProbe(all("operation"), intents.length, {
      epochs: 15,
      rate: 2,
      decay: 2e-5,
    }),
  };
}
