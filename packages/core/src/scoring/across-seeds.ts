import { at, mean, sum } from "../common/index.ts";
import type { Metric } from "./metric.ts";

/** The 97.5th percentile of Student's t, from 1 degree of freedom. Beyond the last, it errs wide. */
const T_QUANTILES = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228];

/**
 * The mean of one figure over training seeds. All seeds share their test items, so the items'
 * margin does not shrink; it is added in quadrature to the t interval of the seeds' mean.
 */
export function acrossSeeds(metrics: readonly Metric[], lowest: 0 | -1): Metric {
  const count = metrics.length;
  if (count === 1) return at(metrics, 0);
  const value = mean(metrics.map((metric) => metric.value));
  const variance = sum(metrics.map((metric) => (metric.value - value) ** 2)) / (count - 1);
  const seedMargin =
    at(T_QUANTILES, Math.min(count - 1, T_QUANTILES.length) - 1) * Math.sqrt(variance / count);
  const margin = (side: "low" | "high"): number =>
    Math.hypot(seedMargin, mean(metrics.map((metric) => metric[side] - metric.value)));
  return {
    ...at(metrics, 0),
    value,
    low: Math.max(lowest, value - margin("low")),
    high: Math.min(1, value + margin("high")),
  };
}
