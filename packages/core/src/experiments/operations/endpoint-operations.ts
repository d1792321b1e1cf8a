import { z } from "zod";
import { connectionSchema } from "../../llm/index.ts";
import { outcomeRecordSchema } from "../../scoring/index.ts";
import { playing } from "./operation-parts.ts";

export const endpointOperations = {
  /** Finds what an endpoint's server supports, and calibrates its coordinates. */
  testEndpoint: {
    input: z.object({ model: z.string() }),
    output: connectionSchema,
  },
  /** Plays every task with every seed, and keeps the episodes with the full reward as a dataset. */
  teach: {
    input: playing.extend({
      /** A dataset to add to. Each episode joins the split that its seed belongs to. */
      dataset: z.string().optional(),
    }),
    output: z.object({
      /** Null when it has no training episode. */
      dataset: z.string().nullable(),
      outcomes: z.array(outcomeRecordSchema),
    }),
  },
};
