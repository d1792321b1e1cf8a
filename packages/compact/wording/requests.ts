import { at, Random, range, stemOf } from "@tandem/core/common";
import type { SentenceEncoder } from "../src/encoder/sentence-encoder.ts";
import { fill, type Pattern } from "../src/skills/text.ts";
import type { Job } from "../src/skills/wording/job.ts";
import { encodeWording, type FilledWording } from "../src/skills/wording/profile.ts";
import { asTyped, type CorpusJob, drawSlot, type Values } from "./corpus.ts";
import { LOWER_CASE } from "./probes.ts";

/** An imagined agent, and what its user asks of it. */
export interface Trial {
  jobs: Job[];
  /** `job` is -1 where the agent was never shown what is asked. */
  requests: { sentence: FilledWording; job: number }[];
}

const NEVER_SHOWN = 0.2;
/** The share of records asked for that a demonstration's screen had shown. */
const SEEN_RECORDS = 0.3;
const FOREIGN_REQUESTS = 4;
/** Their plainest wording names a field, so another app's is another job. */
const OF_ONE_FIELD = ["set", "ask", "count"];
const EMPTYING = ["Delete", "Remove", "Clear", "Erase"];
const JOINTS = [" and then ", ". Also, ", ", and "];

/** The lists of values are short, so demonstrations keep to this share of them. */
const SHOWN_VALUES = 0.3;
const EXAMPLES = 4;
const MOST_PEERS = 30;

/** Jobs as a user would have shown them: mostly in their plainest wording alone. */
function shownJobs(jobs: readonly CorpusJob[], values: Values, random: Random): Job[] {
  const salt = random.next();
  const draws = (source: string | string[], count: number): string[] => {
    const drawn = range(10 * count).map(() => drawSlot(source, values, random));
    const fewer = drawn.filter((value) => new Random(salt, value).next() < SHOWN_VALUES);
    return (fewer.length > 0 && !Array.isArray(source) ? fewer : drawn).slice(0, count);
  };
  const peers = new Map<string, string[]>();
  return jobs.map(({ wordings, slots, constants }, index) => {
    const luck = random.next();
    return {
      name: String(index),
      wordings:
        luck < 0.75 ? [at(wordings, 0)] : random.shuffled(wordings).slice(0, luck < 0.9 ? 1 : 3),
      slots: slots.map(({ label, kind, source }) => {
        const listed = Array.isArray(source) ? source : draws(source, random.below(MOST_PEERS));
        if (kind !== "text" && !peers.has(label)) peers.set(label, listed);
        const known = kind === "text" ? [] : (peers.get(label) ?? []);
        return { label, kind, examples: draws(source, EXAMPLES), known };
      }),
      requiredWords: constants.map(stemOf),
    };
  });
}

/** `others` are the jobs of other apps. */
export async function trialOf(
  app: readonly CorpusJob[],
  others: readonly CorpusJob[],
  values: Values,
  random: Random,
  encoder: SentenceEncoder,
): Promise<Trial> {
  const shown = app.filter(() => random.next() >= NEVER_SHOWN);
  const jobs = shownJobs(shown, values, random);
  const requests: Trial["requests"] = [];
  const ask = async (wording: Pattern, drawn: string[], job: number): Promise<void> => {
    const typed = random.next() < LOWER_CASE ? drawn.map((value) => value.toLowerCase()) : drawn;
    requests.push({ sentence: await encodeWording(wording, typed, encoder), job });
  };
  for (const own of app) {
    const job = shown.indexOf(own);
    const draw = (): string[] =>
      own.slots.map(({ source, kind }, slot) => {
        const seen = jobs[job]?.slots[slot]?.known ?? [];
        const isSeen = kind === "record" && seen.length > 0 && random.next() < SEEN_RECORDS;
        return isSeen ? random.pick(seen) : drawSlot(source, values, random);
      });
    for (const wording of own.wordings) await ask(asTyped(wording, random), draw(), job);

    // Emptying a field is not deleting its record.
    const field = own.operation === "set" && own.slots[1];
    if (field && own.slots.length === 2)
      await ask([`${random.pick(EMPTYING)} the ${field.label} of `, 0], draw(), -1);

    // Another app's request with this job's values: the record is right, but not what is asked of it.
    const alike = app.filter(({ slots }) => slots.length === own.slots.length);
    const foreign = others.filter(({ slots }) => slots.length === own.slots.length);
    for (const { operation, wordings } of random.shuffled(foreign).slice(0, FOREIGN_REQUESTS)) {
      if (!alike.some((each) => each.operation === operation))
        await ask(random.pick(wordings), draw(), -1);
      else if (OF_ONE_FIELD.includes(operation)) await ask(at(wordings, 0), draw(), -1);
    }
    if (random.next() < 0.5) continue;

    // Two jobs in one breath are not a job that it knows, and it must not do half of them.
    const other = random.pick(app);
    const drawn = other.slots.map(({ source }) => drawSlot(source, values, random));
    const second = fill(at(other.wordings, 0), drawn).replace(/^./, (first) => first.toLowerCase());
    await ask([...at(own.wordings, 0), random.pick(JOINTS) + second], draw(), -1);
  }
  return { jobs, requests };
}
