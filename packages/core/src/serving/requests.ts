import { z } from "zod";
import { agentSpecSchema, candidateSchema, observationSchema } from "../agents/index.ts";
import { actionSchema } from "../gui/index.ts";
import { completionToRewardSchema, rewardsSchema, weightings } from "../learning/index.ts";
import { turnSchema } from "./turn.ts";

/** Each lane is a process of its own in every worker, so that a slow page never holds up a model. */
export const lanes = ["models", "browser"] as const;
export type Lane = (typeof lanes)[number];

interface RequestKind {
  lane: Lane;
  /** How long a worker may take over it. */
  seconds: number;
  input: z.ZodType;
  output: z.ZodType;
}

/** Sealed by the vault. A request is a row, and keys and pictures may show a password. */
const sealed = z.string();
const ownBrowser = z.object({ id: z.string(), owner: z.string() });

/** All that the web app can ask a worker while its client waits. Inputs and outputs are JSON. */
export const requestKinds = {
  act: {
    lane: "models",
    seconds: 120,
    input: z.object({
      agent: agentSpecSchema,
      observation: observationSchema,
      candidates: z.int(),
      site: z.string().optional(),
      avoid: z.array(actionSchema).default([]),
    }),
    output: z.object({ action: actionSchema, candidates: z.array(candidateSchema) }),
  },
  openEpisode: {
    lane: "browser",
    seconds: 180,
    input: z.object({ id: z.string(), screenshots: z.boolean() }),
    output: turnSchema,
  },
  stepEpisode: {
    lane: "browser",
    seconds: 120,
    input: z.object({ id: z.string(), action: actionSchema }),
    output: turnSchema,
  },
  viewEpisode: {
    lane: "browser",
    seconds: 30,
    input: z.object({ id: z.string() }),
    output: turnSchema,
  },
  closePage: {
    lane: "browser",
    seconds: 30,
    input: z.object({ id: z.string() }),
    output: z.object({}),
  },
  openBrowser: {
    lane: "browser",
    seconds: 120,
    input: z.object({
      siteId: z.string(),
      url: sealed.optional(),
      signedOut: z.boolean(),
      member: z.object({ owner: z.string(), name: z.string() }),
    }),
    output: sealed,
  },
  driveBrowser: {
    lane: "browser",
    seconds: 120,
    /** Without a command, it only looks. */
    input: ownBrowser.extend({ command: sealed.optional(), seen: z.string().optional() }),
    output: sealed,
  },
  storeBrowserSignIn: { lane: "browser", seconds: 60, input: ownBrowser, output: z.object({}) },
  closeBrowser: { lane: "browser", seconds: 30, input: ownBrowser, output: z.object({}) },
  rewards: {
    lane: "models",
    seconds: 280,
    input: z.object({
      completions: z.array(completionToRewardSchema),
      grounders: z.array(z.object({ model: z.string(), prior: z.number() })),
      weighting: z.enum(weightings),
    }),
    output: rewardsSchema,
  },
} as const satisfies Record<string, RequestKind>;

export type RequestName = keyof typeof requestKinds;
export type RequestInput<Name extends RequestName> = z.infer<(typeof requestKinds)[Name]["input"]>;
export type RequestOutput<Name extends RequestName> = z.infer<
  (typeof requestKinds)[Name]["output"]
>;

/** The same table, typed so that a generic name keeps its own input and output. */
export const requestSchemas: {
  [Name in RequestName]: {
    input: z.ZodType<RequestInput<Name>>;
    output: z.ZodType<RequestOutput<Name>>;
  };
} = requestKinds;

export function isRequestName(name: string): name is RequestName {
  return Object.hasOwn(requestKinds, name);
}
