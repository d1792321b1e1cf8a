import { describeSample, isDifference, type Metric, type Metrics } from "@tandem/core/scoring";
import type { ReactNode } from "react";
import { interval } from "#ui/format.ts";
import { metricHelp, metricName, metricValue } from "./metric-names.ts";

interface Properties {
  metrics: Metrics;
  /** What the metric `gain` is over. */
  gainOver?: string;
}

function readGain({ low, high }: Metric): string {
  if (low > 0) return "It is better, by more than chance would explain.";
  if (high < 0) return "It is worse, by more than chance would explain.";
  return "The interval includes zero, so this may be chance.";
}

/** The headline and the gain stand out, and the rest share one card. */
export function MetricCards({ metrics, gainOver }: Properties): ReactNode {
  const all = Object.entries(metrics);
  const leading = all.filter(([name], index) => index === 0 || name === "gain");
  const others = all.filter((entry) => !leading.includes(entry));
  const range = (name: string, metric: Metric): string => interval(metric, isDifference(name));
  if (all.length === 0) return null;
  return (
    <section aria-label="Metrics" className="flex flex-col gap-3">
      <dl className="grid grid-cols-[repeat(auto-fit,minmax(14rem,1fr))] gap-3">
        {leading.map(([name, metric]) => (
          <div key={name} className="card px-4 py-3">
            <dt className="text-muted">
              {metricName(name)}
              {name === "gain" && gainOver && ` over ${gainOver}`}
            </dt>
            <dd className="font-semibold text-2xl tracking-tight">{metricValue(name, metric)}</dd>
            <dd className="text-muted text-xs">
              95% interval {range(name, metric)}, {describeSample(metric)}
            </dd>
            <dd className="mt-1.5 text-xs empty:hidden">
              {name === "gain" ? readGain(metric) : metricHelp(name)}
            </dd>
          </div>
        ))}
      </dl>
      <dl className="card grid grid-cols-[repeat(auto-fill,minmax(13rem,1fr))] gap-x-3 gap-y-3 px-4 py-3 empty:hidden">
        {others.map(([name, metric]) => (
          <div key={name}>
            <dt className="text-muted text-xs">{metricName(name)}</dt>
            <dd className="font-semibold text-base">{metricValue(name, metric)}</dd>
            <dd className="text-muted text-xs">
              {range(name, metric)}, {describeSample(metric)}
            </dd>
            <dd className="mt-1 text-xs empty:hidden">{metricHelp(name)}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
