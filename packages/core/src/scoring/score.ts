import { z } from "zod";
import { metricsSchema } from "./metric.ts";

/**
 * One scored step or live episode. Items alone give the headline: the mean over strata of each
 * stratum's weighted mean.
 */
export const itemSchema = z.object({
  /** What is resampled: the episode offline, the task live. */
  cluster: z.string(),
  /** Unique within the cluster: the step's index, or the seed. */
  id: z.string(),
  value: z.number(),
  /** 1 when absent. */
  weight: z.number().positive().optional(),
  /** The subset or category, where the headline is a mean over those. */
  stratum: z.string().optional(),
});
export type Item = z.infer<typeof itemSchema>;

/** Metrics by dimension (such as `split`), then by that dimension's value. */
export const breakdownsSchema = z.record(z.string(), z.record(z.string(), metricsSchema));
export type Breakdowns = z.infer<typeof breakdownsSchema>;

export const scoreSchema = z.object({
  metrics: metricsSchema,
  breakdowns: breakdownsSchema,
  items: z.array(itemSchema),
});
export type Score = z.infer<typeof scoreSchema>;

export const itemsOnly = scoreSchema.pick({ items: true });
