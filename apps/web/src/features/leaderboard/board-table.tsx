import type { ReactNode } from "react";
import { boardAddress, boardRules, boardTitle } from "#features/results/board-names.ts";
import type { LeaderboardView } from "#server/leaderboards/schemas.ts";
import { counted } from "#ui/format.ts";
import { Section } from "#ui/headings.tsx";
import { TextLink } from "#ui/links.tsx";
import { aligned } from "#ui/list/list-table.tsx";
import { Table } from "#ui/table.tsx";
import { entryColumns, entryKey } from "./entry-columns.tsx";

export const TOP_ENTRIES = 10;

/** The top of a board, for a page that has several. */
export function BoardTable({ leaderboard }: { leaderboard: LeaderboardView }): ReactNode {
  const { key, board, entries, entryCount, figures } = leaderboard;
  const contents = [
    ...(entryCount > TOP_ENTRIES ? [`all ${entryCount} entries`] : []),
    ...(figures.length > 0 ? [counted(figures.length, "published figure")] : []),
    "breakdowns, plots and downloads",
  ];
  return (
    <Section title={boardTitle(leaderboard)} aside={boardRules(board)}>
      <div className="@container">
        <Table
          name={boardTitle(leaderboard)}
          columns={entryColumns(leaderboard).map(aligned)}
          rows={entries.slice(0, TOP_ENTRIES)}
          keyOf={entryKey}
        />
      </div>
      <p className="text-muted text-xs">
        <TextLink className="font-medium text-ink" href={boardAddress(key)}>
          Open this board
        </TextLink>{" "}
        for {contents.join(", ")}.
      </p>
    </Section>
  );
}
