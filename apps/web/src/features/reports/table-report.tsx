import type { TableReport } from "@tandem/core/experiments";
import type { ReactNode } from "react";
import { MetricCell } from "#features/results/metric-cell.tsx";
import { metricName } from "#features/results/metric-names.ts";
import { Section } from "#ui/headings.tsx";
import { type Column, Table } from "#ui/table.tsx";
import { IntervalChart } from "./interval-chart.tsx";

type Row = TableReport["rows"][number];

/** A sweep labels its columns with the names of metrics. */
const headingOf = (label: string): string => (/^\w+$/.test(label) ? metricName(label) : label);

export function TableReportView({ report }: { report: TableReport }): ReactNode {
  const { title, note, rowHeading, rows, chart = -1 } = report;
  const charted = report.columns[chart];
  const drawn = rows.flatMap(({ label, cells: { [chart]: metric } }) =>
    metric ? [{ label, metric }] : [],
  );
  const columns: Column<Row>[] = [
    { title: rowHeading, className: "min-w-28 whitespace-normal", cell: ({ label }) => label },
    ...report.columns.map(({ label, difference }, index) => ({
      title: headingOf(label),
      className: "text-right [th]:whitespace-normal [th]:py-1",
      cell: ({ cells }: Row) => <MetricCell metric={cells[index]} difference={difference} />,
    })),
  ];
  const inPoints = report.columns.some(({ difference }) => difference);
  return (
    <Section title={title} aside={`95% intervals${inPoints ? " · differences in points" : ""}`}>
      {charted && drawn.length > 0 && (
        <IntervalChart
          title={headingOf(charted.label)}
          rows={drawn}
          difference={charted.difference}
        />
      )}
      <Table stacked name={title} columns={columns} rows={rows} />
      {note && <p className="text-muted text-xs">{note}</p>}
    </Section>
  );
}
