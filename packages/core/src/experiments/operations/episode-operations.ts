import { z } from "zod";
import { agentSpecSchema, ruleSchema } from "../../agents/index.ts";
import { FIRST_VALIDATION_SEED, liveProtocolNames } from "../../environments/index.ts";
import { groupSummarySchema } from "../../learning/index.ts";
import { count, grpoUpdate, trained } from "./operation-parts.ts";

/** The two halves of an iteration of GRPO on whole episodes. */
export const episodeOperations = {
  /** Plays each task and seed several times, drawing the actions at random, and stores the groups. */
  rollout: {
    input: z.object({
      agent: agentSpecSchema.omit({ guidance: true }),
      /** Training seeds only, which also keeps a task's test wordings out. */
      groups: z.array(z.object({ task: z.string(), seed: count.lt(FIRST_VALIDATION_SEED) })),
      groupSize: count,
      temperature: z.number(),
      maxSteps: count,
      protocol: z.enum(liveProtocolNames),
      harmCost: z.number(),
      critic: z
        .object({ model: z.string(), rules: z.array(ruleSchema), weight: z.number() })
        .optional(),
    }),
    /** Without the groups whose page failed to open. */
    output: z.object({ groups: z.array(groupSummarySchema), steps: count }),
  },
  /** Trains a planner by GRPO on the groups that it played. */
  update: {
    input: z.object({
      model: z.string(),
      /** The model that the KL term holds it to. */
      reference: z.string(),
      /** The blob of the optimiser's state. Null at the first update. */
      optimiser: z.string().nullable(),
      /** Their blobs. */
      groups: z.array(z.string()),
      ...grpoUpdate,
      batchSize: count,
      learningRate: z.number(),
      seed: count,
    }),
    output: trained.extend({
      optimiser: z.string(),
      steps: count,
      kl: z.number(),
      clipped: z.number(),
    }),
  },
};
