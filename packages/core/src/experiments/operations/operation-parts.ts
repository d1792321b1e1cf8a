import { z } from "zod";
import { agentSpecSchema, wordingChoices } from "../../agents/index.ts";
import { liveProtocolNames } from "../../environments/index.ts";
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

/** Every task with every seed. */
export const playing = z.object({
  agent: agentSpecSchema,
  tasks: z.array(z.string()),
  seeds: z.array(count),
  maxSteps: count,
  screenshots: z.boolean(),
  stopsByItself,
  /** For tasks with solutions. By default the seed draws the wording. */
  wordings: z.enum(wordingChoices).optional(),
  /** The agent's critic stops no write. */
  withoutVeto: z.literal(true).optional(),
  /** The agent gives up only where it has no other candidate. */
  persists: z.literal(true).optional(),
  /** Without it, one attempt. The protocol says which attempts failed. */
  retry: z
    .object({ attempts: count, reflect: z.boolean(), protocol: z.enum(liveProtocolNames) })
    .optional(),
});
