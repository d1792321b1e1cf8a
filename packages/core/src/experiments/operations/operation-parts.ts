import { z } from "zod";
import { screenRuleSchema } from "../../heuristics/index.ts";
import { levels } from "../../scoring/index.ts";
import { selectionSchema } from "../selection.ts";

export const count = z.number().int().nonnegative();

/** Steps, and what a model is shown of them. */
export const viewSchema = z.object({
  selection: selectionSchema,
  level: z.enum(levels),
  screenRule: screenRuleSchema,
});
export type View = z.infer<typeof viewSchema>;

export const training = {
  model: z.string(),
  data: viewSchema,
  steps: count,
  batchSize: count,
  learningRate: z.number(),
  seed: count,
};
export const grpoUpdate = {
  groupSize: count,
  temperature: z.number(),
  clip: z.number(),
  kl: z.number(),
  /** Gradient steps on each batch. */
  passes: count,
};
export const trained = z.object({
  model: z.string(),
  device: z.string(),
  warnings: z.array(z.string()),
});

/** Nothing ends an episode when it is solved, as under the protocol `final-state`. */
export const stopsByItself = z.boolean().optional();
