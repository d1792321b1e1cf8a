import { z } from "zod";
import {
  InputError,
  nameSchema,
  type Problem,
  parseSettings,
  Random,
  unknownValue,
} from "../common/index.ts";
import { liveProtocols } from "../scoring/index.ts";
import {
  type Check,
  checkSchema,
  forbiddenSchema,
  isForbiddenUrl,
  isOnSite,
  webUrl,
} from "../sites/index.ts";
import {
  drawValue,
  fill,
  placeholdersIn,
  placeholdersOf,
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
};

export const ownSuiteSchema = z.strictObject({
  name: slug.refine((name) => !/^(miniwob|new$)/i.test(name), "is reserved"),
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

function problemsOf(task: OwnTask, place: string): Problem[] {
  const known = Object.entries(task.values).flatMap(([name, value]) => placeholdersOf(name, value));
  known.push("seed");
  const { urlIncludes = [], textVisible = [], fields = {} } = task.check;
  const templates = {
    reset: [task.reset ?? []],
    [`${place}.start`]: [task.start],
    [`${place}.instruction`]: [task.instruction],
    [`${place}.check`]: [urlIncludes, textVisible, ...Object.entries(fields).flat().map(String)],
  };
  return Object.entries(templates).flatMap(([field, texts]) =>
    [...new Set(texts.flat().flatMap(placeholdersIn))]
      .filter((name) => !known.includes(name))
      .map((name) => ({ field, message: unknownValue("placeholder", name, known) })),
  );
}

/** Reads a suite as a person wrote it. Throws `InputError`. */
export function parseSuite(document: unknown): OwnSuite {
  if (typeof document !== "object" || document === null || Array.isArray(document))
    throw InputError.at("suite", "must be a group of settings: name, site and tasks.");
  const suite = parseSettings(ownSuiteSchema, document);
  const problems = ownTasksOf(suite).flatMap((task, index) => [
    ...(suite.tasks.findIndex(({ name }) => name === task.name) < index
      ? [{ field: `tasks[${index}].name`, message: "an earlier task has this name." }]
      : []),
    ...problemsOf(task, `tasks[${index}]`),
  ]);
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
  const text = (template: string): string => fill(template, values);
  const url = (template: string): string => {
    const filled = fill(template, values, (value) => encodeURIComponent(value.toWellFormed()));
    return webUrl(filled, origins[0])?.href ?? filled;
  };
  const { urlIncludes, textVisible, fields } = task.check;
  return {
    instruction: text(new Random(seed, task.name).pick([task.instruction].flat())),
    values,
    start: url(task.start),
    reset: task.reset && url(task.reset),
    check: {
      urlIncludes: urlIncludes && text(urlIncludes),
      textVisible: textVisible && [textVisible].flat().map(text),
      fields:
        fields &&
        Object.fromEntries(Object.entries(fields).map((field) => field.map(String).map(text))),
    },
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
