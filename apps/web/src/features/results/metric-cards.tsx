import type { Metrics } from "@tandem/core/scoring";
import type { ReactNode } from "react";
import { interval, label, metricValue, wholeNumber } from "#ui/format.ts";

export function MetricCards({ metrics }: { metrics: Metrics }): ReactNode {
  return (
    <dl className="grid grid-cols-[repeat(auto-fit,minmax(14rem,1fr))] gap-3 empty:hidden">
      {Object.entries(metrics).map(([name, metric]) => (
        <div key={name} className="card px-4 py-3">
          <dt className="text-muted">{label(name)}</dt>
          <dd className="font-semibold text-2xl tracking-tight">{metricValue(name, metric)}</dd>
          <dd className="text-muted text-xs">
            95% interval {interval(metric)} · n = {wholeNumber(metric.n)}
          </dd>
        </div>
      ))}
    </dl>
  );
}
