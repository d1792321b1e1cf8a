import { at, Random, range, stemOf } from "@tandem/core/common";
import type { SentenceEncoder } from "../src/encoder/sentence-encoder.ts";
import { fill, type Pattern } from "../src/skills/text.ts";
import { operationOf } from "../src/skills/wording/gist.ts";
import type { Job } from "../src/skills/wording/job.ts";
import { encodeWording, type FilledWording } from "../src/skills/wording/profile.ts";
import {
  asTyped,
  type CorpusJob,
  drawSlot,
  framings,
  readRequests,
  type Values,
} from "./corpus.ts";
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
const FOREIGN_REQUESTS = 3;
/** The share of slots that no field or word names. */
const UNLABELLED = 0.25;
/** Their plainest wording names a field, so another app's is another job. */
const OF_ONE_FIELD = ["set", "ask", "count"];
const EMPTYING = ["Delete", "Remove", "Clear", "Erase"];
const ADJUSTING = ["Increase", "Raise", "Lower", "Reduce", "Decrease"];
const FIGURES = ["number", "price", "small"];
/** By a job's intent, that of the requests which read most like it. */
const MISTAKEN_FOR: Record<string, string> = {
  rename: "copy",
  copy: "rename",
  "set/rewrite": "append",
  append: "set/rewrite",
  link: "unlink",
  unlink: "link",
  start: "stop",
  stop: "start",
  delete: "stop",
  "delete/all": "delete",
};
const JOINTS = [" and then ", ". Also, ", ", and "];

/** The lists of values are short, so demonstrations keep to this share of them. */
const SHOWN_VALUES = 0.3;
const EXAMPLES = 4;
const MOST_PEERS = 30;

/** The requests of no app that have one value. */
const loose = readRequests().filter(({ wording }) => wording.indexOf(0) === wording.lastIndexOf(0));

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
        const isUnlabelled = random.next() < UNLABELLED;
        return {
          label: isUnlabelled ? "value" : label,
          kind,
          examples: draws(source, EXAMPLES),
          known,
        };
      }),
      requiredWords: constants.map(stemOf),
    };
  });
}

/** Requests with the record and the field of a job that sets it, which ask for something else. */
function nearMisses({ operation, slots }: CorpusJob, random: Random): Pattern[] {
  const [, field, more] = slots;
  if (operation !== "set" || !field || more) return [];
  const { label, kind, source } = field;
  const emptying = [`${random.pick(EMPTYING)} the ${label} of `, 0];
  const adjusting = [
    [`${random.pick(ADJUSTING)} the ${label} of `, 0, " by ", 1],
    [random.pick(["Add ", "Add another "]), 1, ` to the ${label} of `, 0],
  ];
  const leaving = [
    ["Take ", 0, " off the ", 1, ` ${label}`],
    ["Remove ", 0, " from the ", 1, ` ${label}`],
  ];
  if (FIGURES.includes(String(source))) return [emptying, ...adjusting];
  return kind === "text" ? [emptying] : [emptying, random.pick(leaving)];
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
    for (const { intent, wording } of framings(own, random))
      await ask(wording, draw(), intent === own.intent ? job : -1);

    for (const wording of nearMisses(own, random)) await ask(wording, draw(), -1);

    // Another app's request with this job's values: the record is right, but not what is asked of it.
    const alike = app.filter(({ slots }) => slots.length === own.slots.length);
    const foreign = others.filter(({ slots }) => slots.length === own.slots.length);
    for (const { operation, wordings } of random.shuffled(foreign).slice(0, FOREIGN_REQUESTS)) {
      if (!alike.some((each) => each.operation === operation))
        await ask(random.pick(wordings), draw(), -1);
      else if (OF_ONE_FIELD.includes(operation)) await ask(at(wordings, 0), draw(), -1);
    }
    // Its record in a request that has fewer values, and is of another sort than any job.
    const strange = loose.filter(
      ({ intent }) => !app.some((each) => each.operation === operationOf(intent)),
    );
    if (own.slots[0]?.kind === "record") await ask(random.pick(strange).wording, draw(), -1);

    // The job that it is most easily taken for.
    const near = foreign.filter(({ intent }) => intent === MISTAKEN_FOR[own.intent]);
    if (near.length > 0 && !alike.some(({ intent }) => intent === MISTAKEN_FOR[own.intent]))
      for (const wording of random.shuffled(random.pick(near).wordings).slice(0, FOREIGN_REQUESTS))
        await ask(wording, draw(), -1);
    if (random.next() < 0.5) continue;

    // Two jobs in one breath are not a job that it knows, and it must not do half of them.
    const other = random.pick(app);
    const drawn = other.slots.map(({ source }) => drawSlot(source, values, random));
    const second = fill(at(other.wordings, 0), drawn).replace(/^./, (first) => first.toLowerCase());
    await ask([...at(own.wordings, 0), random.pick(JOINTS) + second], draw(), -1);
  }
  return { jobs, requests };
}
