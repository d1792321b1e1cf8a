import { z } from "zod";
import {
  InputError,
  isFields,
  nameSchema,
  type Problem,
  parseSettings,
  Random,
  sum,
  unknownValue,
} from "../../common/index.ts";
import { isReservedName } from "../kinds.ts";
import { liveProtocols } from "../protocols.ts";
import { type Check, checkSchema, mapCheck } from "../sites/check.ts";
import { filesSchema } from "../sites/files.ts";
import { forbiddenSchema, isForbiddenUrl } from "../sites/forbidden.ts";
import { isOnSite, webUrl } from "../sites/site.ts";
import {
  drawValue,
  fillValues,
  placeholdersIn,
  placeholdersOf,
  type Scalar,
  valueNameSchema,
  valueSchema,
} from "./values.ts";

const slug = z
  .string()
  .trim()
  .regex(
    /^[a-z\d][\w.-]{0,59}$/i,
    "must be up to 60 letters, digits, dots, dashes and underscores",
  );

const address = z.string().trim().min(1).max(2_000);
const sentence = z.string().trim().min(1).max(2_000);
const values = z.record(valueNameSchema, valueSchema).default({});

const taskSchema = z.strictObject({
  name: slug,
  start: address.default("/").describe("A path on the site's first origin, or a URL."),
  instruction: z
    .union([sentence, z.array(sentence).min(1).max(100)], {
      error: "must be a sentence, or a list of wordings",
    })
    .describe("A template, or several wordings of which each seed takes one."),
  values: values.describe("What each seed draws for the {placeholders}."),
  check: checkSchema.describe("An episode succeeds, and ends, as soon as this passes."),
});

/** What all of a suite's tasks share. */
const setting = {
  site: nameSchema.describe("The name of a site of this lab."),
  reset: address.optional().describe("Opened before each episode, to put the site's data back."),
  maxSteps: z
    .int()
    .min(1)
    .max(200)
    .default(liveProtocols.checker.maxSteps)
    .describe("The most actions in an episode."),
  parallel: z.int().min(1).max(64).default(1).describe("Episodes on the site at one time."),
  forbidden: forbiddenSchema.prefault({}).describe("What no agent or search may touch."),
  files: filesSchema.optional(),
};

export const ownSuiteSchema = z.strictObject({
  name: slug.refine((name) => !isReservedName(name) && !/^new$/i.test(name), "is reserved"),
  ...setting,
  values: values.describe("Values that every task may use."),
  tasks: z.array(taskSchema).min(1).max(500),
});
export type OwnSuite = z.infer<typeof ownSuiteSchema>;

/** A task with all that it takes from its suite. */
export type OwnTask = z.infer<typeof taskSchema> & z.infer<z.ZodObject<typeof setting>>;

export function ownTasksOf({ name: _, tasks, values: shared, ...rest }: OwnSuite): OwnTask[] {
  return tasks.map((task) => ({ ...rest, ...task, values: { ...shared, ...task.values } }));
}

/** Each task is stored with the suite's own values, and a placeholder may stand for a long text. */
const MOST_CHARACTERS = 10_000_000;
const MOST_VALUES = 200;
const MOST_PROBLEMS = 20;

function refuseSize(size: number): void {
  if (size <= MOST_CHARACTERS) return;
  throw InputError.at(
    "tasks",
    `pass the limit of ${MOST_CHARACTERS} characters, each with the shared values and files, and its placeholders filled in. Split the suite.`,
  );
}

/** Each use of a placeholder, under its field. */
function usesOf(task: OwnTask, place: string): [field: string, names: string[]][] {
  const { urlIncludes = [], textVisible = [], fields = {}, download = {} } = task.check;
  const templates = {
    reset: [task.reset ?? []],
    [`${place}.start`]: [task.start],
    [`${place}.instruction`]: [task.instruction],
    [`${place}.check`]: [
      urlIncludes,
      textVisible,
      ...[...Object.entries(fields).flat(), ...Object.values(download)].map(String),
    ],
  };
  return Object.entries(templates).map(([field, texts]) => [
    field,
    texts.flat().flatMap(placeholdersIn),
  ]);
}

/** JSON's numbers are rounded before they are seen here. */
const isRounded = (value: Scalar): boolean =>
  typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;
const ROUNDED = "so long a number loses digits. Put it in quotes.";

function* problemsOf(suite: OwnSuite): Generator<Problem> {
  let size =
    suite.tasks.length * JSON.stringify([suite.values, suite.forbidden, suite.files]).length;
  refuseSize(size);
  for (const [index, task] of ownTasksOf(suite).entries()) {
    const place = `tasks[${index}]`;
    if (suite.tasks.findIndex(({ name }) => name === task.name) < index)
      yield { field: `${place}.name`, message: "an earlier task has this name." };
    if (Object.values(task.check.fields ?? {}).some(isRounded))
      yield { field: `${place}.check.fields`, message: ROUNDED };

    if (Object.keys(task.values).length > MOST_VALUES)
      throw InputError.at(
        `${place}.values`,
        `pass the limit of ${MOST_VALUES}, with the shared ones.`,
      );

    const longest = new Map<string, number>();
    for (const [key, value] of Object.entries(task.values)) {
      for (const [name, choices] of placeholdersOf(key, value)) {
        if (choices.some(isRounded)) yield { field: `${place}.values.${key}`, message: ROUNDED };
        longest.set(name, Math.max(...choices.map((choice) => String(choice).length)));
      }
    }
    longest.set("seed", 0);
    for (const [field, names] of usesOf(task, place)) {
      size += sum(names.map((name) => longest.get(name) ?? 0));
      for (const name of new Set(names.filter((name) => !longest.has(name))))
        yield { field, message: unknownValue("placeholder", name, [...longest.keys()]) };
    }
  }
  refuseSize(size);
}

/** Reads a suite as a person wrote it. Throws `InputError`. */
export function parseSuite(document: unknown): OwnSuite {
  if (!isFields(document))
    throw InputError.at("suite", "must be a group of settings: name, site and tasks.");
  const suite = parseSettings(ownSuiteSchema, document);
  const problems: Problem[] = [];
  for (const problem of problemsOf(suite)) if (problems.push(problem) === MOST_PROBLEMS) break;
  if (problems.length > 0) throw new InputError(problems);
  return suite;
}

/** One seed of a task. */
export interface TaskInstance {
  instruction: string;
  /** By placeholder. */
  values: Record<string, string>;
  start: string;
  reset?: string;
  check: Check;
}

/** Each value has a stream of its own, so adding one does not change what the others draw. */
export function instantiate(task: OwnTask, seed: number, origins: readonly string[]): TaskInstance {
  const drawn = Object.entries(task.values).flatMap(([name, value]) =>
    drawValue(name, value, new Random(seed, task.name, name)),
  );
  const values = { seed: String(seed), ...Object.fromEntries(drawn) };
  const text = (template: string): string => fillValues(template, values);
  const url = (template: string): string => {
    const filled = fillValues(template, values, (value) =>
      encodeURIComponent(value.toWellFormed()),
    );
    return webUrl(filled, origins[0])?.href ?? filled;
  };
  const { textVisible } = task.check;
  return {
    instruction: text(new Random(seed, task.name).pick([task.instruction].flat())),
    values,
    start: url(task.start),
    reset: task.reset && url(task.reset),
    check: mapCheck({ ...task.check, textVisible: textVisible && [textVisible].flat() }, text),
  };
}

/** Throws `InputError` if an episode would have to open what the browser may not. */
export function requireReachable(suite: OwnSuite, origins: readonly string[]): void {
  for (const [index, task] of ownTasksOf(suite).entries()) {
    const { start, reset } = instantiate(task, 0, origins);
    for (const [field, url] of Object.entries({ [`tasks[${index}].start`]: start, reset })) {
      if (url === undefined) continue;
      if (!isOnSite(url, origins))
        throw InputError.at(field, `is not on the site, whose origins are ${origins.join(", ")}.`);
      if (isForbiddenUrl(task.forbidden, url))
        throw InputError.at(field, "is one of the suite's forbidden URLs.");
    }
  }
}
