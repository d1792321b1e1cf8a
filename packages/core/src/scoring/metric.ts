import { z } from "zod";

/** A figure with its 95% interval. `n` counts episodes when live, and steps when offline. */
export const metricSchema = z.object({
  value: z.number(),
  low: z.number(),
  high: z.number(),
  n: z.number().int(),
});
export type Metric = z.infer<typeof metricSchema>;

export const metricsSchema = z.record(z.string(), metricSchema);
export type Metrics = z.infer<typeof metricsSchema>;
