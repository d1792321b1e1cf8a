import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { boardRules, boardTitle } from "#features/results/board-names.ts";
import { metricName } from "#features/results/metric-names.ts";
import type { LeaderboardView, LinkedBoard, SharedEntry } from "#server/leaderboards/schemas.ts";
import type { Query } from "#ui/address.ts";
import { Filter } from "#ui/filter.tsx";
import { label } from "#ui/format.ts";
import { PageHeading } from "#ui/headings.tsx";
import { arrange, pageIn } from "#ui/list/list-column.ts";
import { WholeList } from "#ui/list/list-table.tsx";
import { Moment } from "#ui/moment.tsx";
import { BoardBreakdown } from "./board-breakdown.tsx";
import { describeBoard } from "./board-description.ts";
import { EffortChart } from "./effort-chart.tsx";
import { type Entry, entryColumns, entryKey } from "./entry-columns.tsx";
import { originNames } from "./entry-facts.ts";

const plots = [
  { of: "cost", key: "cost" },
  { of: "time a step", key: "secondsPerStep" },
] as const;

/** Only a later version needs telling apart. */
const versioned = (name: string, version: number | null): string =>
  version && version > 1 ? `${name} v${version}` : name;

function Plots({ entries, headline }: { entries: SharedEntry[]; headline: string }): ReactNode {
  return (
    <div className="grid grid-cols-[repeat(auto-fit,minmax(min(26rem,100%),1fr))] gap-3 empty:hidden">
      {plots.map(({ of, key }) => {
        const points = entries.flatMap(
          ({ rank, entrant, agentVersion, score, declared, [key]: amount }) =>
            amount === null
              ? []
              : {
                  rank,
                  entrant: versioned(entrant, agentVersion),
                  score,
                  amount,
                  declared: key in declared,
                },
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
  leaderboard: LinkedBoard | LeaderboardView;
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
  const columns = entryColumns(leaderboard, query);
  const origins = [...new Set(entries.map(({ origin }) => origin))];
  const rows: Entry[] = entries.filter(({ origin }) => origin === (query.origin ?? origin));
  const shown = pageIn(arrange(rows, columns, query), query).items;
  const newest = new Date(Math.max(...entries.map(({ createdAt }) => createdAt.getTime())));
  const downloads = Object.entries({ CSV: `${route}/csv`, JSON: route }).map(([format, href]) => (
    <a key={format} className="button" href={href} download={`leaderboard.${format.toLowerCase()}`}>
      <Download aria-hidden size={14} />
      {format}
    </a>
  ));
  return (
    <>
      <PageHeading title={boardTitle(leaderboard)} parent={parent} actions={downloads}>
        Last entry on <Moment at={newest} as="date" />
        {"key" in leaderboard && ` · ${boardRules(board)}`}
      </PageHeading>
      <div className="-mt-2 flex max-w-3xl flex-col gap-2">
        {"description" in leaderboard && (
          <p className="wrap-anywhere whitespace-pre-line text-base empty:hidden">
            {leaderboard.description}
          </p>
        )}
        <p>{describeBoard(leaderboard)}</p>
      </div>
      <div className="@container">
        <WholeList
          {...{ path, query, columns, rows }}
          name={boardTitle(leaderboard)}
          keyOf={entryKey}
          stacked={false}
          searches="entries"
          filters={
            (origins.length > 1 || query.origin) && (
              <Filter
                name="origin"
                label="Origin"
                options={origins.map((value) => ({ value, label: label(originNames[value]) }))}
              />
            )
          }
        />
      </div>
      <Plots entries={shown} headline={headline} />
      <BoardBreakdown
        ids={shown.flatMap((entry) => ("id" in entry ? entry.id : []))}
        query={query}
      />
    </>
  );
}
