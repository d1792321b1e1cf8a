import { compareNames } from "@tandem/core/common";
import { describeSample, type Metrics } from "@tandem/core/scoring";
import type { ReactNode } from "react";
import { interval, label, percent } from "#ui/format.ts";
import { type Column, Table } from "#ui/table.tsx";
import { metricName } from "./metric-names.ts";
import { metricColumns } from "./result-columns.tsx";

interface Properties {
  dimension: string;
  headline: string;
  /** By the dimension's value. */
  breakdown: Record<string, Metrics>;
}

export function BreakdownTable({ dimension, headline, breakdown }: Properties): ReactNode {
  const rows = Object.entries(breakdown)
    .sort(([a], [b]) => compareNames(a, b))
    .map(([value, metrics]) => ({ value, metrics }));
  const others = new Set(rows.flatMap(({ metrics }) => Object.keys(metrics)));
  others.delete(headline);
  const columns: Column<(typeof rows)[number]>[] = [
    {
      title: label(dimension),
      className: "wrap-anywhere w-36 min-w-36 whitespace-normal",
      cell: ({ value }) => value,
    },
    ...metricColumns(headline),
    ...[...others].map((name) => ({
      title: metricName(name),
      className: "text-right [th]:whitespace-normal [th]:py-1",
      cell: ({ metrics: { [name]: metric } }: { metrics: Metrics }) =>
        metric ? (
          <span title={`95% interval: ${interval(metric)}, ${describeSample(metric)}`}>
            {percent(metric.value)}
          </span>
        ) : (
          "–"
        ),
    })),
  ];
  return <Table stacked name={`By ${dimension}`} columns={columns} rows={rows} />;
}
