import type { ReactNode } from "react";
import { boardRules, boardTitle } from "#features/results/board-names.ts";
import { entrantCell, metricColumns, runColumn } from "#features/results/result-columns.tsx";
import type { Api, ItemOf } from "#server/api/root.ts";
import { Section } from "#ui/headings.tsx";
import { type Column, Table } from "#ui/table.tsx";

type Leaderboard = ItemOf<Api["leaderboards"]["list"]>;

export function BoardTable({ leaderboard }: { leaderboard: Leaderboard }): ReactNode {
  const { key, board, headline, entries } = leaderboard;
  const columns: Column<Leaderboard["entries"][number]>[] = [
    { title: "Rank", className: "w-12 text-right text-muted", cell: ({ rank }) => rank },
    { title: "Agent", cell: entrantCell },
    ...metricColumns(headline),
    runColumn,
  ];
  return (
    <div id={key}>
      <Section title={boardTitle(board)} aside={boardRules(board)}>
        <Table name={boardTitle(board)} columns={columns} rows={entries} keyOf={({ id }) => id} />
      </Section>
    </div>
  );
}
