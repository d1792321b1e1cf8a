import { z } from "zod";
import { InputError, isFields, nameSchema, parseSettings } from "../../common/index.ts";
import { isReservedName } from "../kinds.ts";
import { isForbiddenUrl } from "../sites/forbidden.ts";
import { addressSchema, siteRequestSchema, textsIn } from "../sites/request.ts";
import { isOnSite } from "../sites/site.ts";
import { stateRulesSchema } from "../state/changes.ts";
import { instantiate } from "./instance.ts";
import { refuseSize, requireSound } from "./problems.ts";
import { appTaskSchema, type SuiteTask, slugSchema, suiteBodySchema } from "./task.ts";
import { placeholdersIn } from "./values.ts";

export const ownSuiteSchema = z.strictObject({
  name: slugSchema,
  site: nameSchema.describe(
    "A site of this lab, or the suite of an app that workers run, such as apps/django.",
  ),
  reset: z
    .union([addressSchema, siteRequestSchema], {
      error: "must be a URL, or {url, method, headers, body}",
    })
    .optional()
    .describe("Puts the site's data back before each episode: a URL to open, or a request."),
  state: z
    .strictObject(
      { ...siteRequestSchema.partial({ url: true }).shape, ...stateRulesSchema.shape },
      {
        error: ({ code }) =>
          code === "invalid_type" ? "must be a request, such as {url: /state}" : undefined,
      },
    )
    .optional()
    .describe(
      "A request that answers with the site's data, as a JSON object. An app needs no `url`.",
    ),
  parallel: z.int().min(1).max(64).default(1).describe("Episodes on the site at one time."),
  ...suiteBodySchema.shape,
});
export type OwnSuite = z.infer<typeof ownSuiteSchema>;
export type OwnTask = SuiteTask & Pick<OwnSuite, "site" | "parallel">;

const appSuiteSchema = suiteBodySchema.extend({
  state: stateRulesSchema.prefault({}),
  tasks: z.array(appTaskSchema).min(1).max(500),
});
type AppSuite = z.infer<typeof appSuiteSchema>;

export function ownTasksOf({ name: _, tasks, values: shared, ...rest }: OwnSuite): OwnTask[] {
  return tasks.map((task) => ({ ...rest, ...task, values: { ...shared, ...task.values } }));
}

function sharedSizeOf({ tasks, ...shared }: OwnSuite | AppSuite): number {
  const size = tasks.length * JSON.stringify(shared).length;
  refuseSize(size);
  return size;
}

/** Throws `InputError`, under `field`, unless an own suite may be given this name. */
export function requireSuiteName(name: string, field: string): void {
  parseSettings(z.object({ [field]: slugSchema }), { [field]: name });
  if (isReservedName(name) || /^new$/i.test(name)) throw InputError.at(field, "is reserved.");
}

/** Reads a suite as a person wrote it. Throws `InputError`. */
export function parseSuite(document: unknown): OwnSuite {
  if (!isFields(document))
    throw InputError.at("suite", "must be a group of settings: name, site and tasks.");
  const suite = parseSettings(ownSuiteSchema, document);
  // Not in the schema, since a stored suite may be older than its name's reservation.
  requireSuiteName(suite.name, "name");
  const size = sharedSizeOf(suite);
  requireSound(ownTasksOf(suite), size);
  const { state, parallel } = suite;
  if (state && parallel > 1 && !textsIn(state).flatMap(placeholdersIn).includes("seed"))
    throw InputError.at(
      "parallel",
      "episodes would be judged by each other's changes. Keep it at 1, or give each its own data, with {seed} in `state`.",
    );
  return suite;
}

/** Reads the suite in an app's folder, which has no name, site or requests. Throws `InputError`. */
export function parseTasks(document: unknown): SuiteTask[] {
  if (!isFields(document)) throw InputError.at("suite", "must be a group of settings, with tasks.");
  const suite = parseSettings(appSuiteSchema, document);
  const size = sharedSizeOf(suite);
  const { tasks: own, values: shared, ...rest } = suite;
  const tasks = own.map((task) => ({ ...rest, ...task, values: { ...shared, ...task.values } }));
  requireSound(tasks, size);
  return tasks;
}

/** Throws `InputError` if an episode would have to open what the browser may not. */
export function requireReachable(suite: OwnSuite, origins: readonly string[]): void {
  if (suite.state && suite.state.url === undefined)
    throw InputError.at(
      "state.url",
      "is missing. Give the address at which the site answers with its data.",
    );
  for (const [index, task] of ownTasksOf(suite).entries()) {
    const { start, reset, state } = instantiate(task, 0, origins);
    const opened = { [`tasks[${index}].start`]: start, reset, state };
    for (const [field, request] of Object.entries(opened)) {
      if (request === undefined) continue;
      if (!isOnSite(typeof request === "string" ? request : request.url, origins))
        throw InputError.at(field, `is not on the site, whose origins are ${origins.join(", ")}.`);
      // The lab's own requests do not pass the browser, so a suite may forbid them to agents.
      if (typeof request === "string" && isForbiddenUrl(task.forbidden, request))
        throw InputError.at(field, "is one of the suite's forbidden URLs.");
    }
  }
}
