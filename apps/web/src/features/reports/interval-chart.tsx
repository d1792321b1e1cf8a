import { at, range } from "@tandem/core/common";
import type { Metric } from "@tandem/core/scoring";
import clsx from "clsx";
import { Fragment, type ReactNode } from "react";
import { interval, percent, signed } from "#ui/format.ts";

interface Properties {
  title: string;
  rows: readonly { label: string; metric: Metric }[];
  difference?: boolean;
}

const TICKS_IN_POINTS = [1, 2, 5, 10, 20, 50];
const MOST_GAPS = 6;

/** Round figures that take in every interval, and zero for a difference. */
function ticksOf({ rows, difference }: Properties): number[] {
  const ends = rows.flatMap(({ metric }) => [100 * metric.low, 100 * metric.high]);
  if (difference) ends.push(0);
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  const gap = TICKS_IN_POINTS.find((each) => most - least <= each * MOST_GAPS) ?? 50;
  const first = Math.floor(least / gap);
  const count = Math.max(1, Math.ceil(most / gap) - first) + 1;
  return range(count, first).map((tick) => (tick * gap) / 100);
}

/** One dot for each row, on a bar that is its 95% interval. */
export function IntervalChart(properties: Properties): ReactNode {
  const { title, rows, difference } = properties;
  const ticks = ticksOf(properties);
  const span = at(ticks, ticks.length - 1) - at(ticks, 0);
  const across = (rate: number): string => percent((rate - at(ticks, 0)) / span, 2);
  const figure = difference ? signed : percent;
  return (
    <figure className="card p-3 pr-7">
      <figcaption className="mb-2 font-medium">
        {title} <span className="font-normal text-muted">with 95% intervals</span>
      </figcaption>
      <div className="grid grid-cols-[fit-content(45%)_minmax(0,1fr)] items-center gap-x-5">
        {rows.map(({ label, metric }) => (
          <Fragment key={label}>
            <span className="truncate" title={label}>
              {label}
            </span>
            <div
              role="img"
              aria-label={`${figure(metric.value)}, ${interval(metric, difference)}`}
              title={`${figure(metric.value)} (${interval(metric, difference)})`}
              className="relative h-7"
            >
              {ticks.map((tick) => (
                <div
                  key={tick}
                  className={clsx("absolute h-full w-px", tick === 0 ? "bg-edge" : "bg-line")}
                  style={{ left: across(tick) }}
                />
              ))}
              <div
                className="absolute top-1/2 h-1.5 -translate-y-1/2 rounded-full bg-accent/35"
                style={{
                  left: across(metric.low),
                  width: percent((metric.high - metric.low) / span, 2),
                }}
              />
              <div
                className="-translate-1/2 absolute top-1/2 size-2.5 rounded-full bg-accent"
                style={{ left: across(metric.value) }}
              />
            </div>
          </Fragment>
        ))}
        <div aria-hidden className="relative col-start-2 mt-1 h-4 text-muted text-xs">
          {ticks.map((tick) => (
            <span key={tick} className="absolute -translate-x-1/2" style={{ left: across(tick) }}>
              {figure(tick, 0)}
            </span>
          ))}
        </div>
      </div>
    </figure>
  );
}
