import { z } from "zod";
import { agentSpecSchema, networkSchema, roles, withoutSchema } from "../../agents/index.ts";
import { seedSplits, suiteFindingSchema } from "../../environments/index.ts";
import { planCountsSchema, taskTallySchema, weightings } from "../../learning/index.ts";
import { loraSchema, vlmSourceSchema } from "../../llm/index.ts";
import {
  effortSchema,
  metricSchema,
  offlineProtocolNames,
  outcomeRecordSchema,
} from "../../scoring/index.ts";
import { selectionSchema } from "../selection.ts";
import { criticOperations } from "./critic-operations.ts";
import { discoveryOperations } from "./discovery-operations.ts";
import { endpointOperations } from "./endpoint-operations.ts";
import { episodeOperations } from "./episode-operations.ts";
import {
  count,
  grpoUpdate,
  playing,
  stopsByItself,
  trained,
  training,
  viewSchema,
} from "./operation-parts.ts";

const grpo = z.object({ ...training, ...grpoUpdate });

/** What a recipe can ask for. */
const table = {
  ...criticOperations,
  ...discoveryOperations,
  ...endpointOperations,
  ...episodeOperations,
  /** A model to start from: compact with random weights, a base model, or one that the lab has. */
  initialise: {
    input: z.union([
      z.object({ role: z.enum(roles), network: networkSchema, seed: count }),
      z.object({ role: z.enum(roles), source: vlmSourceSchema }),
      z.object({
        from: z.string(),
        /** How this run trains and asks it. */
        vlm: z.object({ lora: loraSchema, maxPixels: count, points: z.boolean() }).optional(),
      }),
    ]),
    output: z.object({ model: z.string() }),
  },
  /** Searches for rewarded episodes, and returns `dataset` with them added. */
  explore: {
    input: z.object({
      /** Null leaves the search to the generic prior. */
      planner: z.string().nullable(),
      dataset: z.string().nullable(),
      /** The split that the episodes join, and whose seeds they use. */
      split: z.enum(seedSplits),
      /** `wasSolved`: an earlier round found an episode of the task. */
      budgets: z.array(z.object({ task: z.string(), steps: count, wasSolved: z.boolean() })),
      without: withoutSchema,
      maxSteps: count,
      tries: count,
      screenshots: z.boolean(),
      stopsByItself,
      round: count,
      seed: count,
    }),
    output: z.object({
      dataset: z.string(),
      tallies: z.array(taskTallySchema.extend({ episodes: count })),
    }),
  },
  /** Trains a model to imitate a dataset's steps. */
  fineTune: {
    input: z.object({
      ...training,
      /** The blobs of verified plans to learn the wording from. Null for the plainest unambiguous. */
      plans: z.array(z.string()).nullable(),
      /** The share of a planner's wording that is spread over all ways to describe the target. */
      labelSmoothing: z.number(),
      /** For a compact model: the share of each batch that comes from synthetic episodes. */
      synthetic: z.number().optional(),
      /** Blobs of labels. With them, it learns the actions labelled right, not the reference. */
      labels: z.array(z.string()).optional(),
    }),
    output: trained,
  },
  /** Gives a compact planner or critic a skill for each job that a dataset demonstrates. */
  learnSkills: {
    input: z.object({
      model: z.string(),
      selection: selectionSchema,
      /** Tasks or sites whose demonstrations are left out. */
      without: z.array(z.string()),
      /** Blobs of labels. With them, only episodes whose every action stands as right are learned. */
      labels: z.array(z.string()).optional(),
      /** An endpoint's model, which writes further wordings. */
      rewriter: z.string().nullable(),
      confidence: z.number(),
    }),
    output: z.object({
      model: z.string(),
      /** `demonstrations` counts those that its routes were made of. */
      skills: z.array(z.object({ template: z.string(), wordings: count, demonstrations: count })),
      warnings: z.array(z.string()),
    }),
  },
  /** Trains a planner by GRPO, rewarded by an ensemble of grounders. */
  reinforce: {
    /** A plan is rewarded if its own point hits the target, or by the grounders that its words lead there. */
    input: z.discriminatedUnion("weighting", [
      grpo.extend({ weighting: z.literal("own-point") }),
      grpo.extend({
        weighting: z.enum(weightings),
        grounders: z.array(z.object({ model: z.string(), prior: z.number() })),
      }),
    ]),
    /** `groups` is the blob of a few groups to show. `allFlat`: no group's rewards differed. */
    output: trained.extend({ groups: z.string(), allFlat: z.boolean() }),
  },
  /** Has a pool of planners write plans for every step, and keeps those that the verifiers accept. */
  verifyPlans: {
    input: z.object({
      data: viewSchema,
      planners: z.array(z.string()),
      verifiers: z.array(z.string()),
      quorum: z.number(),
      /** Plans that each trained planner samples for a step. */
      samples: count,
      temperature: z.number(),
      seed: count,
    }),
    output: z.object({ plans: z.array(z.string()), counts: planCountsSchema }),
  },
  /** An agent's action for every step, given the reference history. */
  predict: {
    input: z.object({
      agent: agentSpecSchema,
      data: viewSchema,
      /** A control: each step is shown the screen of another step of its shard. */
      shuffled: z.boolean().optional(),
    }),
    output: z.object({
      /** A blob of JSON Lines. */
      predictions: z.string(),
      /** Whether the screen rule cut any screen, and if so, the share of targets that it kept. */
      cut: z.boolean(),
      rankerRecall: metricSchema.nullable(),
      effort: effortSchema,
      devices: z.array(z.string()),
    }),
  },
  /** Scores stored predictions. It calls no model. */
  score: {
    input: z.object({
      selection: selectionSchema,
      predictions: z.string(),
      protocol: z.enum(offlineProtocolNames),
      protocolVersion: count,
    }),
    /** The blob of an `OfflineScore`. */
    output: z.object({ score: z.string() }),
  },
  /** Fetches a Hugging Face dataset's files into an import's workspace. */
  download: {
    input: z.object({ workspace: z.uuid(), hub: z.string(), entry: z.string().optional() }),
    output: z.object({ revision: z.string() }),
  },
  /** Stores the files of an import's workspace as a dataset. */
  importDataset: {
    input: z.object({
      workspace: z.uuid(),
      entry: z.string().optional(),
      format: z.string().optional(),
    }),
    output: z.object({ dataset: z.string(), format: z.string(), warnings: z.array(z.string()) }),
  },
  /** Finds out whether the tasks of a suite open, start unsolved, reset and replay, and audits their checkers. */
  checkSuite: {
    input: z.object({ tasks: z.array(z.string()) }),
    output: z.object({ findings: z.array(suiteFindingSchema) }),
  },
  /** Plays every task with every seed, and stores the episodes. */
  play: {
    input: playing,
    output: z.object({
      outcomes: z.array(outcomeRecordSchema),
      effort: effortSchema,
      devices: z.array(z.string()),
    }),
  },
};

export type OperationName = keyof typeof table;
export type InputOf<Name extends OperationName> = z.infer<(typeof table)[Name]["input"]>;
export type OutputOf<Name extends OperationName> = z.infer<(typeof table)[Name]["output"]>;

export const operations: {
  [Name in OperationName]: {
    input: z.ZodType<InputOf<Name>>;
    output: z.ZodType<OutputOf<Name>>;
  };
} = table;

export function isOperationName(name: string): name is OperationName {
  return Object.hasOwn(table, name);
}
