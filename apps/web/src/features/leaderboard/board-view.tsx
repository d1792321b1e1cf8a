import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { boardRules, boardTitle } from "#features/results/board-names.ts";
import { metricName } from "#features/results/metric-names.ts";
import type { LeaderboardView, SharedBoard, SharedEntry } from "#server/leaderboards/schemas.ts";
import type { Query } from "#ui/address.ts";
import { counted } from "#ui/format.ts";
import { PageHeading } from "#ui/headings.tsx";
import { Pager } from "#ui/pager.tsx";
import { EffortChart } from "./effort-chart.tsx";
import { EntryTable } from "./entry-table.tsx";

const ENTRIES_A_PAGE = 50;

const plots = [
  { of: "cost", key: "cost" },
  { of: "latency", key: "secondsPerStep" },
] as const;

function Plots({ entries, headline }: { entries: SharedEntry[]; headline: string }): ReactNode {
  return (
    <div className="grid gap-3 empty:hidden md:grid-cols-2">
      {plots.map(({ of, key }) => {
        const points = entries.flatMap(({ rank, entrant, score, declared, [key]: amount }) =>
          amount === null ? [] : { rank, entrant, score, amount, declared: key in declared },
        );
        const unknown = entries.length - points.length;
        const metric = metricName(headline);
        // Where nothing costs anything, the plot would only repeat the table.
        if (points.every(({ amount }) => amount === 0)) return null;
        return <EffortChart key={of} {...{ of, metric, points, unknown }} />;
      })}
    </div>
  );
}

interface Properties {
  leaderboard: SharedBoard | LeaderboardView;
  /** This page's own. */
  path: string;
  query: Query;
  /** The route that gives it as JSON, and with `/csv` as CSV. */
  route: string;
  parent?: { title: string; href: string };
}

/** One board, the same for a member and for the reader of a link. */
export function BoardView({ leaderboard, path, query, route, parent }: Properties): ReactNode {
  const { board, headline, entries } = leaderboard;
  const asked = Number.parseInt(query.cursor ?? "", 10);
  const start = asked > 0 && asked < entries.length ? asked : 0;
  const end = start + ENTRIES_A_PAGE;
  const shown = entries.slice(start, end);
  const size = counted(entries[0]?.score.n ?? 0, board.kind === "suite" ? "episode" : "step");
  const downloads = Object.entries({ CSV: `${route}/csv`, JSON: route }).map(([format, href]) => (
    <a key={format} className="button" href={href} download={`leaderboard.${format.toLowerCase()}`}>
      <Download aria-hidden size={14} />
      {format}
    </a>
  ));
  return (
    <>
      <PageHeading title={boardTitle(leaderboard)} parent={parent} actions={downloads}>
        {boardRules(board)} · {size}
      </PageHeading>
      <EntryTable leaderboard={leaderboard} entries={shown} />
      <Pager path={path} query={query} nextCursor={end < entries.length ? String(end) : null} />
      <Plots entries={shown} headline={headline} />
    </>
  );
}
