import Link from "next/link";
import type { ReactNode } from "react";
import { boardRules, boardTitle } from "#features/results/board-names.ts";
import { Entrant, metricColumns } from "#features/results/result-columns.tsx";
import type { Api, ItemOf } from "#server/api/root.ts";
import { withQuery } from "#ui/address.ts";
import { Section } from "#ui/headings.tsx";
import { Moment } from "#ui/moment.tsx";
import { type Column, Table } from "#ui/table.tsx";

type Leaderboard = ItemOf<Api["leaderboards"]["list"]>;

export function BoardTable({ leaderboard }: { leaderboard: Leaderboard }): ReactNode {
  const { key, board, headline, entries } = leaderboard;
  const title = boardTitle(leaderboard);
  const first = entries[0]?.id;
  const columns: Column<Leaderboard["entries"][number]>[] = [
    { title: "Rank", className: "w-12 text-right text-muted", cell: ({ rank }) => rank },
    { title: "Agent", cell: (entry) => <Entrant entry={entry} board={board} /> },
    ...metricColumns(headline),
    {
      title: "Scored",
      className: "text-right text-muted",
      cell: ({ createdAt }) => <Moment at={createdAt} />,
    },
    {
      title: "Result",
      className: "w-48 text-muted",
      cell: ({ id }) => (
        <div className="flex gap-3">
          <Link className="link" prefetch={false} href={`/results/${id}`}>
            Details
          </Link>
          {id !== first && (
            <Link
              className="link"
              prefetch={false}
              href={withQuery(`/results/${id}/comparison`, { with: first })}
            >
              Against the first
            </Link>
          )}
        </div>
      ),
    },
  ];
  return (
    <div id={key}>
      <Section title={title} aside={boardRules(board)}>
        <Table name={title} columns={columns} rows={entries} keyOf={({ id }) => id} />
      </Section>
    </div>
  );
}
