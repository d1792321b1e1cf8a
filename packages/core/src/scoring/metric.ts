import { z } from "zod";
import { counted } from "../common/index.ts";

const unitSchema = z.enum(["step", "episode", "task", "action"]);
export type Unit = z.infer<typeof unitSchema>;

/** A figure with its 95% interval. Some figures that 0.1.0 stored lack `unit` and `resampled`. */
export const metricSchema = z.object({
  value: z.number(),
  low: z.number(),
  high: z.number(),
  n: z.number().int(),
  unit: unitSchema.optional().describe("What `n` counts."),
  resampled: z
    .object({ unit: unitSchema, count: z.number().int() })
    .optional()
    .describe("What the interval was drawn from. Its width follows this count, not `n`."),
});
export type Metric = z.infer<typeof metricSchema>;

export const metricsSchema = z.record(z.string(), metricSchema);
export type Metrics = z.infer<typeof metricsSchema>;

/** Whether a metric is a difference of two rates, in points, and so may be negative. */
export const isDifference = (name: string): boolean =>
  name.startsWith("gain") || name === "harmPreventedByVeto";

/** The intervals' coverage was measured from this many units up. */
const FEWEST_RELIABLE = 10;

/** Such as `over 12 tasks`, or `rough: over only 2 tasks`. Empty where that is unknown. */
export function describeResampling({ resampled }: Metric): string {
  if (!resampled) return "";
  const units = counted(resampled.count, resampled.unit);
  return resampled.count < FEWEST_RELIABLE ? `rough: over only ${units}` : `over ${units}`;
}

/** What follows an interval, such as `over 12 tasks; n = 60 episodes`. */
export function describeSample(metric: Metric): string {
  const { n, unit } = metric;
  const size = `n = ${unit ? counted(n, unit) : n.toLocaleString("en-US")}`;
  return metric.resampled ? `${describeResampling(metric)}; ${size}` : size;
}
