import { describeSample, type Metric, type Metrics } from "@tandem/core/scoring";
import type { ReactNode } from "react";
import { interval } from "#ui/format.ts";
import { isDifference, metricHelp, metricName, metricValue } from "./metric-names.ts";

/** The headline and the gain stand out, and the rest share one card. */
export function MetricCards({ metrics }: { metrics: Metrics }): ReactNode {
  const all = Object.entries(metrics);
  const leading = all.filter(([name], index) => index === 0 || name === "gain");
  const others = all.filter((entry) => !leading.includes(entry));
  const range = (name: string, metric: Metric): string => interval(metric, isDifference(name));
  if (all.length === 0) return null;
  return (
    <section aria-label="Metrics" className="flex flex-col gap-3">
      <dl className="grid grid-cols-[repeat(auto-fit,minmax(14rem,1fr))] gap-3">
        {leading.map(([name, metric]) => (
          <div key={name} className="card px-4 py-3" title={metricHelp(name)}>
            <dt className="text-muted">{metricName(name)}</dt>
            <dd className="font-semibold text-2xl tracking-tight">{metricValue(name, metric)}</dd>
            <dd className="text-muted text-xs">
              95% interval {range(name, metric)}, {describeSample(metric)}
            </dd>
          </div>
        ))}
      </dl>
      <dl className="card grid grid-cols-[repeat(auto-fill,minmax(9.5rem,1fr))] gap-x-3 gap-y-3 px-4 py-3 empty:hidden">
        {others.map(([name, metric]) => (
          <div key={name} title={metricHelp(name)}>
            <dt className="text-muted text-xs">{metricName(name)}</dt>
            <dd className="font-semibold text-base">{metricValue(name, metric)}</dd>
            <dd className="text-muted text-xs">
              {range(name, metric)}, {describeSample(metric)}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
