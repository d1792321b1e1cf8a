import { groupBy } from "@tandem/core/common";
import type { ReactNode } from "react";
import { boardRules, boardTitle } from "#features/results/board-names.ts";
import { metricColumns, runColumn, TrainedBadge } from "#features/results/result-columns.tsx";
import type { Answer, Api } from "#server/api/root.ts";
import { Badge } from "#ui/badge.tsx";
import { NameLink } from "#ui/links.tsx";
import { type Column, Table } from "#ui/table.tsx";

type Result = Answer<Api["agents"]["get"]>["results"][number];

const boardColumn: Column<Result> = {
  title: "Board",
  cell: ({ id, board, datasetName, unrankedBecause, trainedOnThese }) => (
    <div
      className="flex items-center gap-x-2 max-sm:flex-wrap"
      title={unrankedBecause ?? boardRules(board)}
    >
      <NameLink href={`/results/${id}`}>{boardTitle({ board, datasetName })}</NameLink>
      <span className="text-muted text-xs">{board.protocol}</span>
      {trainedOnThese && <TrainedBadge board={board} />}
      {unrankedBecause && <Badge>unranked</Badge>}
    </div>
  ),
};

export function AgentResults({ results }: { results: Result[] }): ReactNode {
  return [...groupBy(results, ({ headline }) => headline)].map(([headline, rows]) => (
    <Table<Result>
      key={headline}
      stacked
      name="Results"
      rows={rows}
      columns={[boardColumn, ...metricColumns(headline), runColumn]}
    />
  ));
}
