"use client";

import { range } from "@tandem/core/common";
import { formatDollars } from "@tandem/core/llm";
import type { Metric } from "@tandem/core/scoring";
import type { ReactNode } from "react";
import {
  CartesianGrid,
  ErrorBar,
  Scatter,
  ScatterChart,
  Tooltip,
  XAxis,
  type XAxisProps,
  YAxis,
  type YAxisProps,
} from "recharts";
import { interval, percent } from "#ui/format.ts";
import { latency } from "./entry-facts.ts";
import { PointNames } from "./point-names.tsx";

interface EffortPoint {
  rank: number;
  entrant: string;
  score: Metric;
  amount: number;
  declared: boolean;
}

interface Properties {
  of: "cost" | "time a step";
  metric: string;
  points: EffortPoint[];
  /** How many entries have no such figure. */
  unknown: number;
}

/** Beyond this many points, intervals would hide them. */
const MOST_WITH_INTERVALS = 25;

const MUTED = "var(--color-muted)";
const ACCENT = "var(--color-accent)";
const quiet = { axisLine: false, tickLine: false, tick: { fill: MUTED, fontSize: 11 } };

/** Latencies run from a millisecond to a minute, so each tick is ten times the last. */
function decades(points: readonly EffortPoint[]): XAxisProps {
  const powers = points.map(({ amount }) => Math.log10(amount));
  const first = Math.floor(Math.min(...powers));
  const count = Math.floor(Math.max(...powers)) - first + 2;
  const ticks = range(count, first).map((power) => 10 ** power);
  return { scale: "log", ticks, domain: [10 ** first, 10 ** (first + count - 1)] };
}

/** The tenths that the intervals reach, so that close scores stand apart. */
function tenths(points: readonly EffortPoint[]): YAxisProps {
  const low = Math.floor(10 * Math.min(...points.map(({ score }) => score.low)));
  const high = Math.ceil(10 * Math.max(...points.map(({ score }) => score.high)));
  const ticks = range(high - low + 1, low).map((tenth) => tenth / 10);
  return { ticks, domain: [low / 10, high / 10] };
}

export function EffortChart({ of, metric, points, unknown }: Properties): ReactNode {
  const format = of === "cost" ? formatDollars : latency;
  const few = points.length <= MOST_WITH_INTERVALS;
  const linear: XAxisProps = { domain: [0, "auto"], niceTicks: "snap125" };
  const notes = [
    of === "cost"
      ? "For the whole test."
      : "Each gridline is ten times the last. Up and to the left is better.",
    points.some(({ declared }) => declared) && "Hollow points are self-reported.",
    unknown > 0 && `Left out as unknown: ${unknown}.`,
  ];
  return (
    <figure className="card min-w-0 p-3">
      <figcaption className="mb-2">
        <div className="font-medium">
          {metric} <span className="font-normal text-muted">by {of}</span>
        </div>
        <div className="text-muted text-xs">{notes.filter(Boolean).join(" ")}</div>
      </figcaption>
      <ScatterChart
        responsive
        width="100%"
        height={260}
        title={`${metric} by ${of}`}
        margin={{ top: 8, right: 20 }}
      >
        <CartesianGrid stroke="var(--color-line)" />
        <XAxis
          {...quiet}
          {...(of === "cost" ? linear : decades(points))}
          type="number"
          dataKey="amount"
          height={22}
          padding={{ left: 12 }}
          tickFormatter={format}
        />
        <YAxis
          {...quiet}
          {...tenths(points)}
          type="number"
          dataKey="score.value"
          width={42}
          tickFormatter={(rate) => percent(rate, 0)}
        />
        <Tooltip
          isAnimationActive={false}
          cursor={false}
          content={({ payload: [first] }) =>
            first && <Details {...first.payload} format={format} />
          }
        />
        {[false, true].map((hollow) => (
          <Scatter
            key={String(hollow)}
            data={points.filter(({ declared }) => declared === hollow)}
            fill={hollow ? "var(--color-page)" : ACCENT}
            stroke={ACCENT}
            strokeWidth={1.5}
            isAnimationActive={false}
          >
            {few && (
              <ErrorBar
                dataKey={({ score }: EffortPoint) => [
                  score.value - score.low,
                  score.high - score.value,
                ]}
                direction="y"
                width={0}
                stroke={ACCENT}
                strokeOpacity={0.35}
                zIndex={0}
                isAnimationActive={false}
              />
            )}
          </Scatter>
        ))}
        <PointNames
          points={points
            .toSorted((a, b) => a.rank - b.rank)
            .map(({ entrant, amount, score }) => ({ name: entrant, x: amount, y: score.value }))}
        />
      </ScatterChart>
    </figure>
  );
}

function Details({
  rank,
  entrant,
  score,
  amount,
  format,
}: EffortPoint & { format(amount: number): string }): ReactNode {
  return (
    <div className="wrap-anywhere max-w-56 rounded-md border border-edge bg-page px-2 py-1 text-xs">
      <div className="font-medium">
        {rank}. {entrant}
      </div>
      {percent(score.value)} ({interval(score)}) · {format(amount)}
    </div>
  );
}
