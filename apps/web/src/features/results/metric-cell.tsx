import { describeResampling, describeSample, type Metric } from "@tandem/core/scoring";
import clsx from "clsx";
import type { ReactNode } from "react";
import { interval, percent, signed } from "#ui/format.ts";

interface Properties {
  metric: Metric | null | undefined;
  difference?: boolean;
}

/** A figure over its interval. A difference is coloured when its interval leaves zero out. */
export function MetricCell({ metric, difference = false }: Properties): ReactNode {
  if (!metric) return <span className="text-muted">–</span>;
  const { value, low, high } = metric;
  const colour = difference && [low > 0 && "text-good", high < 0 && "text-bad"];
  return (
    <div className="py-1" title={describeSample(metric)}>
      <div className={clsx("font-medium", colour)}>
        {difference ? signed(value) : percent(value)}
      </div>
      <div className="text-muted text-xs">{interval(metric, difference)}</div>
      <div className="text-muted text-xs">{describeResampling(metric)}</div>
    </div>
  );
}
