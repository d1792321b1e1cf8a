import { z } from "zod";
import { actionSchema, shownSchema } from "../gui/index.ts";
import { dialectNames } from "../llm/index.ts";

/** An answer to one reference step. Without an action it is unparsable, and counts as wrong. */
export const predictionSchema = z.object({
  episode: z.string(),
  index: z.number().int().nonnegative(),
  action: actionSchema.optional(),
  /** A guided agent's candidates, in its planner's order. */
  candidates: z.array(actionSchema).optional(),
  /** The model's raw text, kept so that it can be read and scored again. */
  output: z.string().optional(),
  /** How to read `output`, if there is no action yet, and the limits of the model's image. */
  dialect: z.enum(dialectNames).optional(),
  minPixels: z.number().int().positive().optional(),
  maxPixels: z.number().int().positive().optional(),
  /** What had to be mended to read it. */
  repairs: z.array(z.string()).optional(),
  /** Why there is no action. */
  error: z.string().optional(),
  shown: shownSchema.optional(),
});
export type Prediction = z.infer<typeof predictionSchema>;
