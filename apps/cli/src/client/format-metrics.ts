import { describeSample, type Metrics } from "@tandem/core/scoring";

const percent = (rate: number): string => `${(rate * 100).toFixed(1)}%`;

/** One aligned line for each metric. */
export function formatMetrics(metrics: Metrics): string[] {
  const width = Math.max(...Object.keys(metrics).map((name) => name.length));
  return Object.entries(metrics).map(([name, metric]) => {
    const { value, low, high } = metric;
    const interval = `95% interval ${percent(low)} to ${percent(high)}, ${describeSample(metric)}`;
    return `${name.padEnd(width)}  ${percent(value).padStart(6)}  (${interval})`;
  });
}
