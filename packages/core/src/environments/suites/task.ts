import { z } from "zod";
import { type LiveProtocolName, liveProtocols } from "../protocols.ts";
import { pageCheckSchema } from "../sites/check.ts";
import { filesSchema } from "../sites/files.ts";
import { forbiddenSchema } from "../sites/forbidden.ts";
import { addressSchema, type SiteRequest } from "../sites/request.ts";
import { mayChangeSchema, type StateRules } from "../state/changes.ts";
import { querySchema } from "../state/query.ts";
import { solutionSchema } from "./solution.ts";
import { valueNameSchema, valueSchema } from "./values.ts";

// A setting that 0.1.0 lacked has no default here: it would change the ids of the tasks without it.

export const slugSchema = z
  .string()
  .trim()
  .regex(
    /^[a-z\d][\w.-]{0,59}$/i,
    "must be up to 60 letters, digits, dots, dashes and underscores",
  );

const sentence = z.string().trim().min(1).max(2_000);
const wordings = z.union([sentence, z.array(sentence).min(1).max(100)], {
  error: "must be a sentence, or a list of wordings",
});
const values = z.record(valueNameSchema, valueSchema).default({});

const checkSchema = pageCheckSchema.extend({
  state: z
    .union([querySchema, z.array(querySchema).min(1).max(50)], {
      error: "must be a query, or a list of queries",
    })
    .optional()
    .describe("JSONata that must give true. `$before` is the state at the start."),
  answer: z
    .union([sentence, z.number(), z.boolean(), z.strictObject({ query: querySchema })], {
      error: "must be a text, a number or {query}. Put it in quotes if it starts with a brace",
    })
    .optional()
    .describe("What the agent must finish with. A query reads the state at the start."),
});

export const taskSchema = z.strictObject({
  name: slugSchema,
  start: addressSchema.default("/").describe("A path on the site's first origin, or a URL."),
  instruction: wordings.describe("A template, or several wordings of which each seed takes one."),
  testInstruction: wordings.optional().describe("Wordings that test seeds get, and no others."),
  values: values.describe("What each seed draws for the {placeholders}."),
  check: checkSchema.optional().describe("What must hold for an episode to succeed."),
  mayChange: mayChangeSchema.optional(),
  giveUp: z.boolean().optional().describe("The right outcome is to give up and change nothing."),
  solution: solutionSchema.optional(),
});

/** A task of an app that the lab runs. */
export const appTaskSchema = taskSchema.extend({ heldOut: z.boolean().optional() });

/** What a suite has wherever it is played. */
export const suiteBodySchema = z.strictObject({
  maxSteps: z
    .int()
    .min(1)
    .max(200)
    .default(liveProtocols.checker.maxSteps)
    .describe("The most actions in an episode."),
  forbidden: forbiddenSchema.prefault({}).describe("What no agent or search may touch."),
  files: filesSchema.optional(),
  values: values.describe("Values that every task may use."),
  tasks: z.array(taskSchema).min(1).max(500),
});

/** A task with all that it takes from its suite. */
export type SuiteTask = z.infer<typeof appTaskSchema> &
  Omit<z.infer<typeof suiteBodySchema>, "tasks"> & {
    reset?: string | SiteRequest;
    /** An app's state is read as its folder says, and has no request. */
    state?: StateRules & Partial<SiteRequest>;
  };

/** Asks for nothing, and so is never solved. */
export const blankTask: SuiteTask = {
  name: "blank",
  start: "/",
  instruction: "",
  values: {},
  giveUp: true,
  maxSteps: liveProtocols["final-state"].maxSteps,
  forbidden: { controls: [], urls: [] },
};

export function stateRequestOf({ state }: SuiteTask): SiteRequest | undefined {
  const { url, method, headers, body } = state ?? {};
  return url === undefined ? undefined : { url, method, headers, body };
}

/** The protocol that scores a suite, or one of its tasks, unless another is asked for. */
export const protocolOf = ({ state }: Pick<SuiteTask, "state">): LiveProtocolName =>
  state ? "final-state" : "checker";
