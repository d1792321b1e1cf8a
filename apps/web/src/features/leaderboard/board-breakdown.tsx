import { compareNames } from "@tandem/core/common";
import { describeSample } from "@tandem/core/scoring";
import type { ReactNode } from "react";
import { loadResult } from "#features/results/load.ts";
import type { Query } from "#ui/address.ts";
import { Filter } from "#ui/filter.tsx";
import { interval, label, percent } from "#ui/format.ts";
import { Section } from "#ui/headings.tsx";
import { type Column, Table } from "#ui/table.tsx";

const MOST_SIDE_BY_SIDE = 6;

/** The scores of a board's first entries, by task or by any other part. Nothing without their results' ids. */
export async function BoardBreakdown({
  ids,
  query,
}: {
  ids: string[];
  query: Query;
}): Promise<ReactNode> {
  const results = await Promise.all(ids.slice(0, MOST_SIDE_BY_SIDE).map(loadResult));
  const partsOf = (dimension: string): string[] => [
    ...new Set(results.flatMap(({ breakdowns }) => Object.keys(breakdowns[dimension] ?? {}))),
  ];
  const dimensions = [...new Set(results.flatMap(({ breakdowns }) => Object.keys(breakdowns)))];
  const dimension =
    dimensions.find((each) => each === query.by) ??
    dimensions.find((each) => partsOf(each).length > 1) ??
    dimensions[0];
  if (dimension === undefined) return null;
  const columns: Column<string>[] = [
    {
      title: label(dimension),
      className: "wrap-anywhere w-1/4 min-w-40 whitespace-normal font-medium",
      cell: (part) => part,
    },
    ...results.map(({ entrant, agentVersion, breakdowns, headline }) => ({
      title: agentVersion === null ? entrant : `${entrant} v${agentVersion}`,
      className: "max-w-40 truncate",
      cell(part: string): ReactNode {
        const metric = breakdowns[dimension]?.[part]?.[headline];
        if (!metric) return "–";
        const background = `color-mix(in srgb, var(--color-accent) ${percent(0.3 * metric.value)}, transparent)`;
        return (
          <span
            className="inline-block w-16 rounded px-2 py-0.5 text-right"
            style={{ background }}
            title={`95% interval: ${interval(metric)}, ${describeSample(metric)}`}
          >
            {percent(metric.value, 0)}
          </span>
        );
      },
    })),
  ];
  const options = dimensions.map((value) => ({ value, label: `By ${label(value).toLowerCase()}` }));
  return (
    <Section
      title="Scores broken down"
      aside={
        options.length > 1 && (
          <Filter name="by" label="Break down" options={options} current={dimension} resets={[]} />
        )
      }
    >
      <Table
        stacked
        name={`By ${dimension}`}
        columns={columns}
        rows={partsOf(dimension).sort(compareNames)}
      />
      {ids.length > results.length && (
        <p className="text-muted text-xs">
          These are the first {results.length} entries above. Search or sort there to see others.
        </p>
      )}
    </Section>
  );
}
