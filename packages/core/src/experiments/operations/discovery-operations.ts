import { z } from "zod";
import { count } from "./operation-parts.ts";

export const discoveryOperations = {
  /** Explores an app with no task, and finds the routes that change its data. */
  discover: {
    input: z.object({
      /** Any task on the app. Only its start page and its suite's settings are read. */
      task: z.string(),
      /** The site or app that a suite of the found tasks names. */
      site: z.string(),
      steps: count,
      readsState: z.boolean(),
    }),
    /** `discovery` is a blob. `steps` were taken, and fewer than asked if nothing was left to try. */
    output: z.object({ discovery: z.string(), steps: count }),
  },
  /** Edits a discovery's map, and gives it to a compact planner. */
  learnMap: {
    input: z.object({
      model: z.string(),
      discovery: z.string(),
      /** The site or app that the map must be of. */
      site: z.string(),
      rename: z.record(z.string(), z.string()),
      drop: z.array(z.string()),
      /** An endpoint's model, which names the skills and writes wordings. */
      rewriter: z.string().nullable(),
      confidence: z.number(),
    }),
    output: z.object({ model: z.string(), discovery: z.string() }),
  },
};
