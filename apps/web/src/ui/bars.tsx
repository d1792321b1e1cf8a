import { describeSample, type Metric } from "@tandem/core/scoring";
import type { ReactNode } from "react";
import { interval, percent } from "./format.ts";

export function ProgressBar({ fraction, name }: { fraction: number; name: string }): ReactNode {
  return (
    <div
      role="progressbar"
      aria-label={name}
      aria-valuenow={Math.floor(fraction * 100)}
      className="h-1.5 w-full overflow-hidden rounded-full bg-line"
    >
      <div className="h-full rounded-full bg-accent" style={{ width: percent(fraction) }} />
    </div>
  );
}

/** A rate, with its 95% interval drawn on a scale from 0 to 1. */
export function RateBar({ metric }: { metric: Metric }): ReactNode {
  const { value, low, high } = metric;
  return (
    <div
      className="flex items-center gap-3"
      title={`95% interval: ${interval(metric)}, ${describeSample(metric)}`}
    >
      <span className="w-12 shrink-0 text-right font-medium">{percent(value)}</span>
      <div aria-hidden className="relative mr-1 h-1.5 min-w-20 flex-1 rounded-full bg-hover">
        <div
          className="absolute h-full rounded-full bg-accent/35"
          style={{ left: percent(low), width: percent(high - low) }}
        />
        <div
          className="-translate-1/2 absolute top-1/2 size-2.5 rounded-full bg-accent"
          style={{ left: percent(value) }}
        />
      </div>
    </div>
  );
}
