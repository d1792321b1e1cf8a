import { z } from "zod";
import { actionSchema, shownSchema } from "../gui/index.ts";
import { offlineProtocolNames } from "./protocol.ts";
import { scoreSchema } from "./score.ts";
import { failureCauses } from "./verdict.ts";

export const scoredStepSchema = z.object({
  episode: z.string(),
  index: z.number().int(),
  correct: z.boolean(),
  /** The predicted action. Null when it is missing, unparsable or conflicting. */
  action: actionSchema.nullable(),
  cause: z.enum(failureCauses).optional(),
  repairs: z.array(z.string()).optional(),
  shown: shownSchema.optional(),
});
export type ScoredStep = z.infer<typeof scoredStepSchema>;

const count = z.number().int().nonnegative();

export const scoreCountsSchema = z.object({
  episodes: count,
  steps: count,
  correct: count,
  /** Steps with no prediction. */
  missing: count,
  /** Steps whose prediction has no action. */
  unparsable: count,
  /** Predictions beyond the first for a step. */
  duplicate: count,
  /** Steps whose duplicates disagree. */
  conflicting: count,
  /** Predictions for steps that the reference lacks. */
  unknown: count,
  /** Steps that lack the box, point or positive element which the protocol needs. */
  withoutTarget: count,
  /** Steps judged by distance on a screen of assumed size. */
  withoutScreenSize: count,
  /** Predictions whose element gives no point, or whose point can give no element. */
  unresolved: count,
});
export type ScoreCounts = z.infer<typeof scoreCountsSchema>;

export const offlineScoreSchema = scoreSchema.extend({
  protocol: z.enum(offlineProtocolNames),
  protocolVersion: z.number().int(),
  /** Sorted by episode and index. */
  steps: z.array(scoredStepSchema),
  counts: scoreCountsSchema,
  warnings: z.array(z.string()),
  /** Why these figures say nothing about the agent, as when no prediction can be read. */
  unusableBecause: z.string().optional(),
});
export type OfflineScore = z.infer<typeof offlineScoreSchema>;
