import { at, compareNames, groupBy } from "@tandem/core/common";
import type { ReactNode } from "react";
import type { Api, ItemOf } from "#server/api/root.ts";
import { withQuery } from "#ui/address.ts";
import { RateBar } from "#ui/bars.tsx";
import { label } from "#ui/format.ts";
import { Section } from "#ui/headings.tsx";
import { TextLink } from "#ui/links.tsx";
import { type Column, Table } from "#ui/table.tsx";
import { boardRules, boardTitle } from "./board-names.ts";
import { Entrant, metricColumns, resultColumn } from "./result-columns.tsx";

type Result = ItemOf<Api["results"]["list"]>;

/** Otherwise, and on a dataset, the breakdowns are left to each result's own page. */
const MOST_SIDE_BY_SIDE = 3;

/** A run's results. Those on one board stand side by side. */
export function RunResults({ results }: { results: Result[] }): ReactNode {
  return [...groupBy(results, ({ boardKey }) => boardKey)].map(([key, group]) => {
    const { board, datasetName, headline } = at(group, 0);
    const unranked = new Set(group.flatMap(({ unrankedBecause }) => unrankedBecause ?? []));
    const sideBySide = board.kind === "suite" && group.length <= MOST_SIDE_BY_SIDE ? group : [];
    const dimensions = new Set(sideBySide.flatMap(({ breakdowns }) => Object.keys(breakdowns)));
    return (
      <Section
        key={key}
        title={`Results on ${boardTitle({ board, datasetName })}`}
        aside={boardRules(board)}
      >
        <Table<Result>
          stacked
          name="Results"
          rows={group}
          columns={[
            { title: "Agent", cell: (entry) => <Entrant entry={entry} board={board} /> },
            ...metricColumns(headline),
            resultColumn,
          ]}
        />
        {[...unranked].map((reason) => (
          <p key={reason} className="text-muted text-xs">
            Not on the leaderboard. {reason}
          </p>
        ))}
        {[...dimensions].map((dimension) => (
          <Breakdown key={dimension} dimension={dimension} results={group} />
        ))}
      </Section>
    );
  });
}

function Breakdown({ dimension, results }: { dimension: string; results: Result[] }): ReactNode {
  const values = new Set(
    results.flatMap(({ breakdowns }) => Object.keys(breakdowns[dimension] ?? {})),
  );
  const episodes = `/experiments/${at(results, 0).experimentId}/episodes`;
  const columns: Column<string>[] = [
    {
      title: label(dimension),
      className: "w-1/4",
      cell: (value) =>
        dimension === "task" ? (
          <TextLink href={withQuery(episodes, { task: value })}>{value}</TextLink>
        ) : (
          value
        ),
    },
    ...results.map(({ entrant, breakdowns, headline }) => ({
      title: entrant,
      cell(value: string): ReactNode {
        const metric = breakdowns[dimension]?.[value]?.[headline];
        return metric && <RateBar metric={metric} />;
      },
    })),
  ];
  return (
    <Table
      stacked
      name={`By ${dimension}`}
      columns={columns}
      rows={[...values].sort(compareNames)}
    />
  );
}
