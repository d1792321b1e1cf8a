import { z } from "zod";
import { agentSpecSchema, roles } from "../agent/index.ts";

const count = z.number().int().nonnegative();

export const networkSchema = z.object({ width: count, layers: count, heads: count });
export type Network = z.infer<typeof networkSchema>;

export const taskTallySchema = z.object({
  task: z.string(),
  /** Seeds tried. */
  tried: count,
  /** Seeds that the planner's own first choices solved. */
  solvedAtOnce: count,
  /** Seeds solved in any try. */
  solved: count,
});
export type TaskTally = z.infer<typeof taskTallySchema>;

/**
 * What a recipe can ask for. A result is stored under the hash of its input and the operation's
 * version, so raise the version when the same input would give another result.
 */
const table = {
  /** A compact model with random weights. */
  initialise: {
    version: 1,
    input: z.object({ role: z.enum(roles), network: networkSchema, seed: count }),
    output: z.object({ model: z.string() }),
  },
  /** Searches for rewarded episodes, and returns `dataset` with them added. */
  explore: {
    version: 1,
    input: z.object({
      /** Null leaves the search to the generic prior. */
      planner: z.string().nullable(),
      dataset: z.string().nullable(),
      budgets: z.array(z.object({ task: z.string(), steps: count })),
      maxSteps: count,
      tries: count,
      screenshots: z.boolean(),
      round: count,
      seed: count,
    }),
    output: z.object({ dataset: z.string(), tallies: z.array(taskTallySchema) }),
  },
  /** Trains a model to imitate a dataset's steps. */
  fineTune: {
    version: 1,
    input: z.object({
      model: z.string(),
      dataset: z.string(),
      split: z.string(),
      steps: count,
      batchSize: count,
      learningRate: z.number(),
      seed: count,
    }),
    output: z.object({ model: z.string(), device: z.string(), warnings: z.array(z.string()) }),
  },
  /** Plays every task with every seed, and stores the episodes. */
  play: {
    version: 1,
    input: z.object({
      agent: agentSpecSchema,
      tasks: z.array(z.string()),
      seeds: z.array(count),
      maxSteps: count,
      screenshots: z.boolean(),
    }),
    output: z.object({
      outcomes: z.array(z.object({ task: z.string(), seed: count, reward: z.number() })),
      devices: z.array(z.string()),
    }),
  },
};

export type OperationName = keyof typeof table;
export type InputOf<Name extends OperationName> = z.infer<(typeof table)[Name]["input"]>;
export type OutputOf<Name extends OperationName> = z.infer<(typeof table)[Name]["output"]>;

export const operations: {
  [Name in OperationName]: {
    version: number;
    input: z.ZodType<InputOf<Name>>;
    output: z.ZodType<OutputOf<Name>>;
  };
} = table;

export function isOperationName(name: string): name is OperationName {
  return Object.hasOwn(table, name);
}
