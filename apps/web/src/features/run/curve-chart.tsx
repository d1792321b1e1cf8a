"use client";

import { at, range } from "@tandem/core/common";
import type { ReactNode } from "react";
import {
  Area,
  CartesianGrid,
  ComposedChart,
  Line,
  Tooltip,
  XAxis,
  type XAxisProps,
  YAxis,
} from "recharts";
import type { Api, ItemOf } from "#server/api/root.ts";
import { interval, label, percent } from "#ui/format.ts";
import { LineSample, lineLook } from "./line-look.tsx";

type Chart = Omit<ItemOf<Api["curves"]["list"]>, "scope">;
type Point = Chart["series"][number]["points"][number];

const axisLook = {
  axisLine: false,
  tickLine: false,
  tick: { fill: "var(--color-muted)", fontSize: 11 },
};
const tooltipLook = {
  background: "var(--color-page)",
  border: "1px solid var(--color-edge)",
  borderRadius: 6,
  padding: "4px 8px",
  fontSize: 12,
};

/** Beyond this many points, dots would hide the line. */
const MOST_DOTS = 15;
const QUARTERS = [0, 0.25, 0.5, 0.75, 1];

/** Curves with intervals are read for small differences, so they get only the tenths they reach. */
function rateTicks(points: readonly Point[]): number[] {
  if (points.every(({ low }) => low === null)) return QUARTERS;
  const rates = points.flatMap(({ y, low, high }) => [y, low, high].flatMap((rate) => rate ?? []));
  const parts = Math.max(...rates) - Math.min(...rates) > 0.5 ? 5 : 10;
  const first = Math.min(parts - 1, Math.floor(Math.min(...rates) * parts));
  const last = Math.max(first + 1, Math.ceil(Math.max(...rates) * parts));
  return range(last - first + 1, first).map((part) => part / parts);
}

/** Steps and rounds are whole. An x that is not, and lies within 0 to 1, gets that whole scale. */
function xScale(points: readonly Point[]): XAxisProps {
  const whole = points.every(({ x }) => Number.isInteger(x));
  return whole || points.some(({ x }) => x < 0 || x > 1)
    ? { domain: ["dataMin", "dataMax"], allowDecimals: !whole }
    : { domain: [0, 1], ticks: QUARTERS };
}

export function CurveChart({
  chart: { title, meaning, axis, unit, series },
}: {
  chart: Chart;
}): ReactNode {
  const format = (value: unknown): string =>
    unit === "rate" ? percent(Number(value), 0) : String(Number(Number(value).toPrecision(3)));
  const ticks = unit === "rate" ? rateTicks(series.flatMap(({ points }) => points)) : undefined;
  const describe = ({ y, low, high }: Point): string => {
    if (y === null) return "not a number";
    if (unit !== "rate") return format(y);
    return low === null || high === null
      ? percent(y)
      : `${percent(y)} (${interval({ low, high })})`;
  };
  return (
    <figure className="card flex min-w-0 flex-col justify-between p-3">
      <figcaption className="mb-2 flex flex-wrap items-baseline gap-x-3">
        <span className="w-full font-medium">
          {title} <span className="font-normal text-muted">by {axis}</span>
        </span>
        {meaning && <span className="mb-1 w-full text-muted text-xs">{meaning}</span>}
        {series.map(
          ({ name, points }, index) =>
            points.length > 0 && (
              <span key={name} className="flex items-center gap-1.5 text-muted text-xs">
                <LineSample index={index} />
                {name}
              </span>
            ),
        )}
      </figcaption>
      <ComposedChart
        responsive
        width="100%"
        height={180}
        title={title}
        margin={{ top: 6, right: 12 }}
      >
        <CartesianGrid vertical={false} stroke="var(--color-line)" />
        <XAxis
          {...axisLook}
          type="number"
          dataKey="x"
          height={22}
          {...xScale(series.flatMap(({ points }) => points))}
          allowDuplicatedCategory={false}
        />
        <YAxis
          {...axisLook}
          width="auto"
          ticks={ticks}
          niceTicks="snap125"
          domain={ticks ? [at(ticks, 0), at(ticks, ticks.length - 1)] : ["auto", "auto"]}
          tickFormatter={format}
        />
        <Tooltip
          isAnimationActive={false}
          contentStyle={tooltipLook}
          cursor={{ stroke: "var(--color-edge)" }}
          formatter={(_value, _name, { payload }) => describe(payload)}
          labelFormatter={(x) => `${label(axis)} ${Number(Number(x).toFixed(2))}`}
        />
        {series.map(
          ({ name, points }, index) =>
            points.some(({ low }) => low !== null) && (
              <Area
                key={name}
                data={points}
                dataKey={({ low, high, y }: Point) => [low ?? y, high ?? y]}
                stroke="none"
                fill={lineLook(index).stroke}
                fillOpacity={0.12}
                tooltipType="none"
                activeDot={false}
                isAnimationActive={false}
              />
            ),
        )}
        {series.map(({ name, points }, index) => (
          <Line
            key={name}
            name={name}
            data={points}
            dataKey="y"
            {...lineLook(index)}
            strokeWidth={1.75}
            dot={points.length <= MOST_DOTS && { r: 2, fill: lineLook(index).stroke }}
            isAnimationActive={false}
          />
        ))}
      </ComposedChart>
    </figure>
  );
}
