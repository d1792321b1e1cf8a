import { describeResampling } from "@tandem/core/scoring";
import clsx from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import { boardTitle } from "#features/results/board-names.ts";
import { metricName } from "#features/results/metric-names.ts";
import {
  conductRates,
  type LeaderboardView,
  type SharedBoard,
  type SharedEntry,
} from "#server/leaderboards/schemas.ts";
import { agentAddress, withQuery } from "#ui/address.ts";
import { Badge } from "#ui/badge.tsx";
import { RateBar } from "#ui/bars.tsx";
import { interval, percent, signed } from "#ui/format.ts";
import { TextLink } from "#ui/links.tsx";
import { type Column, Table } from "#ui/table.tsx";
import { describeFacts, facts, originNames } from "./entry-facts.ts";

type Entry = SharedEntry | LeaderboardView["entries"][number];

const WIDE = "@max-4xl:hidden";
const NARROW = "@4xl:hidden";

function Rank({ entry: { rank, tiedWith, gap } }: { entry: Entry }): ReactNode {
  const difference =
    gap &&
    `${signed(gap.value)} points against rank ${gap.rank} (${interval(gap, true)}, ${describeResampling(gap)})`;
  return (
    <div className="flex items-center gap-x-2 @max-4xl:flex-col" title={difference ?? undefined}>
      <span className="min-w-4 text-center font-medium">{rank}</span>
      {tiedWith !== null && (
        <Badge tone="accent">
          <span aria-hidden>≈</span>
          <span className="sr-only">within noise of rank</span> {tiedWith}
        </Badge>
      )}
    </div>
  );
}

function Name({ entry }: { entry: Entry }): ReactNode {
  const { entrant, agentVersion, origin } = entry;
  const address =
    "id" in entry &&
    (origin === "lab" ? agentAddress(entrant, agentVersion) : `/results/${entry.id}`);
  return (
    <>
      <div className="wrap-anywhere min-w-28 whitespace-normal font-medium">
        {address ? (
          <Link href={address} prefetch={false} className="hover:text-accent">
            {entrant}
          </Link>
        ) : (
          entrant
        )}
      </div>
      <div className="text-muted text-xs">
        {agentVersion !== null && `v${agentVersion} · `}
        {originNames[origin]}
      </div>
    </>
  );
}

function resultColumn(first: Entry | undefined): Column<Entry>[] {
  if (!first || !("id" in first)) return [];
  const links = (id: string): ReactNode => (
    <div className="flex gap-3">
      <TextLink href={`/results/${id}`}>Details</TextLink>
      {id !== first.id && (
        <TextLink
          title="Compare it with the first"
          href={withQuery(`/results/${id}/comparison`, { with: first.id })}
        >
          Compare
        </TextLink>
      )}
    </div>
  );
  const cell = (entry: Entry): ReactNode => "id" in entry && links(entry.id);
  return [{ title: "Result", className: `w-32 text-muted ${WIDE}`, cell }];
}

interface Properties {
  leaderboard: SharedBoard | LeaderboardView;
  /** Those to show. A shared board's have no ids, and so lead nowhere. */
  entries: readonly Entry[];
}

/** Where it is narrow, the facts go under the name, so that nothing scrolls sideways. */
export function EntryTable({ leaderboard, entries }: Properties): ReactNode {
  const { board, headline } = leaderboard;
  const rates = conductRates.filter((name) => entries.some(({ metrics }) => metrics[name]));
  const conductOf = ({ metrics }: Entry): [string, string][] =>
    rates.map((name) => [
      metricName(name),
      metrics[name] ? percent(metrics[name].value) : "unknown",
    ]);
  const columns: Column<Entry>[] = [
    {
      title: "Rank",
      className: "@4xl:w-20 w-10 @max-4xl:pr-0",
      cell: (entry) => <Rank entry={entry} />,
    },
    {
      title: "Agent",
      className: "py-1.5 @4xl:w-1/5",
      cell: (entry) => (
        <>
          <Name entry={entry} />
          <dl
            className={`mt-1 grid grid-cols-[auto_1fr] gap-x-2 whitespace-normal text-xs ${NARROW}`}
          >
            {[...conductOf(entry), ...Object.entries(describeFacts(entry, board))].map(
              ([title, text]) => (
                <div key={title} className="contents">
                  <dt className="text-muted">{title}</dt>
                  <dd>{text}</dd>
                </div>
              ),
            )}
          </dl>
        </>
      ),
    },
    {
      title: metricName(headline),
      className: "@4xl:w-1/5 @max-4xl:pl-0 @max-4xl:text-right",
      cell: ({ score }) => (
        <>
          <div className={WIDE}>
            <RateBar metric={score} />
          </div>
          <div className={`font-semibold text-base ${NARROW}`}>{percent(score.value)}</div>
          <div className="text-muted text-xs @4xl:pl-15">{interval(score)}</div>
          <div className="whitespace-normal pb-1 text-muted text-xs @4xl:pl-15">
            {describeResampling(score)}
          </div>
        </>
      ),
    },
    ...rates.map((name) => ({
      title: metricName(name),
      className: `text-right ${WIDE}`,
      cell: ({ metrics: { [name]: rate } }: Entry) =>
        rate && (
          <>
            <div>{percent(rate.value)}</div>
            <div className="text-muted text-xs">{interval(rate)}</div>
          </>
        ),
    })),
    ...facts.map(({ key, title, textOf }) => ({
      title,
      className: clsx(
        WIDE,
        ["cost", "secondsPerStep"].includes(key) ? "text-right" : "whitespace-normal",
      ),
      cell(entry: Entry): ReactNode {
        const text = textOf(entry, board);
        const leaked = key === "trainedOnThese" && entry.trainedOnThese;
        return (
          <>
            <div className={clsx(text === null && "text-muted", leaked && "text-warn")}>
              {text ?? "unknown"}
            </div>
            {key in entry.declared && <div className="text-muted text-xs">declared</div>}
          </>
        );
      },
    })),
    ...resultColumn(leaderboard.entries[0]),
  ];
  return (
    <div className="@container">
      <Table
        name={boardTitle(leaderboard)}
        columns={columns}
        rows={entries}
        keyOf={({ entrant, agentVersion }) => `${agentVersion} ${entrant}`}
      />
    </div>
  );
}
