import { type Board, describeResampling, type Metrics, type Origin } from "@tandem/core/scoring";
import type { ReactNode } from "react";
import { originNames } from "#features/leaderboard/entry-facts.ts";
import { agentAddress } from "#ui/address.ts";
import { Badge } from "#ui/badge.tsx";
import { RateBar } from "#ui/bars.tsx";
import { interval, wholeNumber } from "#ui/format.ts";
import { NameLink, TextLink } from "#ui/links.tsx";
import { Moment } from "#ui/moment.tsx";
import type { Column } from "#ui/table.tsx";
import { metricName } from "./metric-names.ts";

interface Entry {
  entrant: string;
  agentVersion: number | null;
  origin: Origin;
  trainedOnThese: boolean | null;
}

export function TrainedBadge({ board }: { board: Board }): ReactNode {
  return board.kind === "suite" ? (
    <Badge>trained on these</Badge>
  ) : (
    <Badge tone="warn">trained on this split</Badge>
  );
}

export function Entrant({ entry, board }: { entry: Entry; board: Board }): ReactNode {
  const { entrant, agentVersion, origin, trainedOnThese } = entry;
  return (
    <div className="flex items-center gap-x-2 max-sm:flex-wrap">
      {agentVersion === null ? (
        <>
          <span className="max-w-64 truncate font-medium" title={entrant}>
            {entrant}
          </span>
          <Badge>{originNames[origin]}</Badge>
        </>
      ) : (
        <>
          <NameLink
            href={agentAddress(entrant, agentVersion)}
            title={entrant}
            className="max-w-64 truncate"
          >
            {entrant}
          </NameLink>
          <span className="text-muted text-xs">v{agentVersion}</span>
        </>
      )}
      {trainedOnThese && <TrainedBadge board={board} />}
    </div>
  );
}

export const resultColumn: Column<{ id: string }> = {
  title: "Result",
  className: "text-right text-muted",
  cell: ({ id }) => <TextLink href={`/results/${id}`}>Details</TextLink>,
};

/** A metric with its interval and its count. */
export function metricColumns(name: string): Column<{ metrics: Metrics }>[] {
  return [
    {
      title: metricName(name),
      className: "w-1/3",
      cell: ({ metrics: { [name]: metric } }) => metric && <RateBar metric={metric} />,
    },
    {
      title: "95% interval",
      className: "text-right text-muted",
      cell: ({ metrics: { [name]: metric } }) =>
        metric && (
          <>
            {interval(metric)}
            <div className="min-w-28 whitespace-normal pb-1 text-xs">
              {describeResampling(metric)}
            </div>
          </>
        ),
    },
    {
      title: "n",
      className: "text-right text-muted",
      cell: ({ metrics: { [name]: metric } }) => metric && wholeNumber(metric.n),
    },
  ];
}

export const runColumn: Column<{ experimentId: string; createdAt: Date }> = {
  title: "Run",
  className: "text-right text-muted",
  cell: ({ experimentId, createdAt }) => (
    <TextLink href={`/experiments/${experimentId}`}>
      <Moment at={createdAt} />
    </TextLink>
  ),
};
