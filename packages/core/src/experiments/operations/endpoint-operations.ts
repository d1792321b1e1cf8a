import { z } from "zod";
import { agentSpecSchema, wordingChoices } from "../../agents/index.ts";
import { connectionSchema } from "../../llm/index.ts";
import { outcomeRecordSchema } from "../../scoring/index.ts";
import { count, stopsByItself } from "./operation-parts.ts";

export const endpointOperations = {
  /** Finds what an endpoint's server supports, and calibrates its coordinates. */
  testEndpoint: {
    input: z.object({ model: z.string() }),
    output: connectionSchema,
  },
  /** Plays every task with every seed, and keeps the episodes with the full reward as a dataset. */
  teach: {
    input: z.object({
      agent: agentSpecSchema,
      tasks: z.array(z.string()),
      /** Each episode joins the split that its seed belongs to. */
      seeds: z.array(count),
      maxSteps: count,
      screenshots: z.boolean(),
      /** For the agent `reference`. */
      wordings: z.enum(wordingChoices).optional(),
      stopsByItself,
    }),
    output: z.object({
      /** Null when no training episode succeeded. */
      dataset: z.string().nullable(),
      outcomes: z.array(outcomeRecordSchema),
    }),
  },
};
