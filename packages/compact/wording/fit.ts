// Fits the wording model to the corpus, and writes its weights into the source.
import { writeFileSync } from "node:fs";
import { at, mean, Random, range } from "@tandem/core/common";
import { SentenceEncoder } from "../src/encoder/sentence-encoder.ts";
import { Binder } from "../src/skills/wording/binding.ts";
import { phrasesOf } from "../src/skills/wording/phrases.ts";
import { InstructionReader, type Option } from "../src/skills/wording/reader.ts";
import { type Sentence, tagged } from "../src/skills/wording/sentence.ts";
import { type NamedNumbers, scoreOf, type WordingWeights } from "../src/skills/wording/weights.ts";
import { halfOf, readCorpus } from "./corpus.ts";
import { type Choice, fitChoices } from "./optimise.ts";
import { fitProbes, probeExamples, requestExamples } from "./probes.ts";
import { type Trial, trialOf } from "./requests.ts";

/** Each app is tried with so many of its jobs. */
const APP_SIZES = [Number.POSITIVE_INFINITY, 6, 4];
/** Each round finds the wrong bindings that the last one's weights like best. */
const BINDING_ROUNDS = 2;
/** Set, not fitted: a demonstrated wording with values like the demonstrated ones is that job. */
const AS_SHOWN = 12;
const SCHEDULE = { epochs: 20, rate: 0.5, decay: 4e-4 };

interface Request {
  reader: InstructionReader;
  sentence: Sentence;
  spans: Trial["requests"][number]["sentence"]["spans"];
  job: number;
}

function bindingChoice({ reader, sentence, spans, job }: Request, weights: NamedNumbers): Choice[] {
  const profile = reader.profiles[job];
  if (!profile?.slots.length) return [];
  const phrases = phrasesOf(sentence, reader.slots);
  const right = profile.slots.flatMap((_, slot) => {
    const span = spans.find((each) => each.slot === slot);
    return phrases.filter(({ first, last }) => first === span?.first && last === span.last);
  });
  if (right.length < profile.slots.length) return [];
  const binder = new Binder(sentence, profile);
  const wrong = binder
    .bindings(phrases, weights)
    .filter((binding) =>
      binding.phrases.some(({ plain }, slot) => plain !== at(right, slot).plain),
    );
  return [
    {
      options: [binder.featuresOf(right), ...wrong.map((each) => binder.featuresOf(each.phrases))],
      right: 0,
    },
  ];
}

/** The request as it is, and as it would be had its job never been shown. */
function jobChoices(found: readonly Option[], job: number): Choice[] {
  // The first option, without features, is "none of them".
  const options = [{}, ...found.map(({ features }) => features)];
  const right = 1 + found.findIndex((option) => option.job === job);
  const others = options.filter((_, index) => index === 0 || index !== right);
  return [{ options, right }, ...(right > 0 ? [{ options: others, right: 0 }] : [])];
}

function report(name: string, choices: readonly Choice[], weights: NamedNumbers): void {
  const hits = choices.map(({ options, right }) => {
    const scores = options.map((option) => scoreOf(weights, option));
    return Number(scores.indexOf(Math.max(...scores)) === right);
  });
  console.log(`${name}: ${(100 * mean(hits)).toFixed(1)}% of ${hits.length} are right`);
}

const encoder = await SentenceEncoder.shared();
const { apps, values } = readCorpus();
const general = { tagger: [], operation: await requestExamples(encoder) };
const halves = [];
for (const half of range(2)) {
  const own = { apps: apps.filter((_, index) => index % 2 === half), values: halfOf(values, half) };
  halves.push({ ...own, examples: await probeExamples(own.apps.flat(), own.values, encoder) });
}

// The later models must see the probes as unsure as they are on a new app. So each half of the
// corpus is read with probes that were fitted to the other.
const binding: NamedNumbers = { opens: 1, continues: 1, ends: 1, left: 1 };
const shortlist: NamedNumbers = {};
const requests: Request[] = [];
for (const [half, own] of halves.entries()) {
  const probes = fitProbes([at(halves, 1 - half).examples, general]);
  const weights = { ...probes, binding, shortlist, choice: {} };
  const random = new Random("trials", half);
  for (const [app, size] of own.apps.flatMap((app) =>
    APP_SIZES.map((size) => [app, size] as const),
  )) {
    const trial = await trialOf(
      random.shuffled(app).slice(0, size),
      own.apps.filter((other) => other !== app).flat(),
      own.values,
      random,
      encoder,
    );
    const reader = await InstructionReader.of(trial.jobs, weights, encoder);
    for (const { sentence, job } of trial.requests)
      requests.push({
        reader,
        sentence: tagged(sentence, weights.tagger),
        spans: sentence.spans,
        job,
      });
  }
}

const mined: Choice[] = [];
for (const round of range(BINDING_ROUNDS, 1)) {
  const choices = requests.flatMap((request) => bindingChoice(request, binding));
  report(`Bindings before round ${round}`, choices, binding);
  mined.push(...choices);
  Object.assign(binding, fitChoices(mined, SCHEDULE));
}
const options: Option[][] = [];
for (const { reader, sentence } of requests) options.push(await reader.options(sentence));
const open = requests.flatMap(({ job }, index) => jobChoices(at(options, index), job));
Object.assign(shortlist, fitChoices(open, SCHEDULE));
report("Jobs without entailment", open, shortlist);

const choices: Choice[] = [];
for (const [index, { reader, sentence, job }] of requests.entries())
  choices.push(...jobChoices(await reader.finalists(sentence, at(options, index)), job));
const choice = fitChoices(choices, SCHEDULE);
report("Jobs", choices, choice);

const probes = fitProbes([...halves.map(({ examples }) => examples), general]);
const weights: WordingWeights = {
  binding: { ...binding, asShown: AS_SHOWN },
  shortlist: { ...shortlist, asShown: AS_SHOWN },
  choice: { ...choice, asShown: AS_SHOWN },
  ...probes,
};
writeFileSync(
  new URL("../src/skills/wording/fitted.json", import.meta.url),
  JSON.stringify(weights),
);
