import { describeResampling } from "@tandem/core/scoring";
import clsx from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import { metricName } from "#features/results/metric-names.ts";
import {
  conductRates,
  type LeaderboardView,
  type SharedBoard,
  type SharedEntry,
} from "#server/leaderboards/schemas.ts";
import { agentAddress, type Query, withQuery } from "#ui/address.ts";
import { Badge } from "#ui/badge.tsx";
import { RateBar } from "#ui/bars.tsx";
import { interval, percent, signed } from "#ui/format.ts";
import { TextLink } from "#ui/links.tsx";
import { dateColumn, textColumn } from "#ui/list/common-columns.tsx";
import type { ListColumn } from "#ui/list/list-column.ts";
import { Moment } from "#ui/moment.tsx";
import { describeFacts, facts, originNames } from "./entry-facts.ts";

export type Entry = SharedEntry | LeaderboardView["entries"][number];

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
          <span className="sr-only">too close to call with rank</span> {tiedWith}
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

function resultColumn(first: Entry | undefined): ListColumn<Entry>[] {
  if (!first || !("id" in first)) return [];
  const links = (id: string): ReactNode => (
    <div className="flex flex-col text-xs">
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
  return [{ key: "result", title: "Result", className: `text-muted ${WIDE}`, cell }];
}

const senderOf = (entry: Entry): string | null => ("id" in entry ? entry.submittedBy : null);

/**
 * Where it is narrow, the facts go under the name, so that nothing scrolls sideways. A shared
 * board's entries have no ids and no senders, and lead nowhere.
 */
export function entryColumns(
  leaderboard: SharedBoard | LeaderboardView,
  query?: Query,
): ListColumn<Entry>[] {
  const { board, headline, entries } = leaderboard;
  const rates = conductRates.filter((name) => entries.some(({ metrics }) => metrics[name]));
  const asked = query?.columns?.split(",");
  const factsOf = (entry: Entry): { key: string; title: string; text: ReactNode }[] =>
    [
      ...rates.map((key) => ({
        key,
        title: metricName(key),
        text: entry.metrics[key] ? percent(entry.metrics[key].value) : "unknown",
      })),
      ...facts.map(({ key, title }) => ({ key, title, text: describeFacts(entry, board)[title] })),
      { key: "submittedBy", title: "Sent by", text: senderOf(entry) },
      { key: "createdAt", title: "Date", text: <Moment at={entry.createdAt} as="date" /> },
    ].filter(({ key, text }) => text && (asked?.includes(key) ?? true));
  const wide = (column: ListColumn<Entry>): ListColumn<Entry> => ({
    ...column,
    className: clsx(column.className, WIDE),
  });
  return [
    {
      key: "rank",
      title: "Rank",
      shown: "always",
      className: "w-10 @max-4xl:pr-0",
      value: ({ rank }) => rank,
      cell: (entry) => <Rank entry={entry} />,
    },
    {
      key: "agent",
      title: "Agent",
      shown: "always",
      className: "py-1.5",
      value: ({ entrant }) => entrant,
      cell: (entry) => (
        <>
          <Name entry={entry} />
          <dl
            className={`mt-1 grid grid-cols-[auto_1fr] gap-x-2 whitespace-normal text-xs ${NARROW}`}
          >
            {factsOf(entry).map(({ key, title, text }) => (
              <div key={key} className="contents">
                <dt className="text-muted">{title}</dt>
                <dd className="wrap-anywhere">{text}</dd>
              </div>
            ))}
          </dl>
        </>
      ),
    },
    {
      key: "score",
      title: metricName(headline),
      shown: "always",
      className: "@4xl:w-1/5 py-1 @max-4xl:pl-0 @max-4xl:text-right",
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
    ...rates.map((name) =>
      wide({
        key: name,
        title: metricName(name),
        quantity: true,
        value: ({ metrics }) => metrics[name]?.value,
        cell: ({ metrics: { [name]: rate } }) =>
          rate && (
            <>
              <div>{percent(rate.value)}</div>
              <div className="text-muted text-xs">{interval(rate)}</div>
            </>
          ),
      }),
    ),
    ...facts.map(({ key, title, textOf }) => {
      const quantity = key === "cost" || key === "secondsPerStep";
      return wide({
        ...{ key, title, quantity },
        className: clsx(!quantity && "whitespace-normal", key === "trainedOnThese" && "min-w-26"),
        value: (entry) => (quantity ? entry[key] : textOf(entry, board)),
        cell(entry) {
          const text = textOf(entry, board);
          const leaked = key === "trainedOnThese" && entry.trainedOnThese;
          return (
            <>
              <div className={clsx(text === null && "text-muted", leaked && "text-warn")}>
                {text ?? "unknown"}
              </div>
              {key in entry.declared && <div className="text-muted text-xs">self-reported</div>}
            </>
          );
        },
      });
    }),
    ...("key" in leaderboard ? [wide(textColumn("submittedBy", "Sent by", senderOf))] : []),
    wide({
      ...dateColumn("Date", ({ createdAt }: Entry) => createdAt),
      cell: ({ createdAt }) => <Moment at={createdAt} as="date" />,
    }),
    ...resultColumn(entries[0]),
  ];
}

/** Two senders may have one name on a board. */
export const entryKey = ({ entrant, agentVersion, createdAt }: Entry): string =>
  `${agentVersion} ${createdAt.getTime()} ${entrant}`;
