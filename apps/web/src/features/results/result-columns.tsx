import type { Metrics } from "@tandem/core/scoring";
import Link from "next/link";
import type { ReactNode } from "react";
import { agentAddress } from "#ui/address.ts";
import { Badge } from "#ui/badge.tsx";
import { RateBar } from "#ui/bars.tsx";
import { interval, label, wholeNumber } from "#ui/format.ts";
import { Moment } from "#ui/moment.tsx";
import type { Column } from "#ui/table.tsx";

interface Entry {
  entrant: string;
  agentVersion: number | null;
  trainedOnThese: boolean;
}

export function entrantCell({ entrant, agentVersion, trainedOnThese }: Entry): ReactNode {
  return (
    <div className="flex items-center gap-2">
      {agentVersion === null ? (
        entrant
      ) : (
        <>
          <Link
            href={agentAddress(entrant, agentVersion)}
            prefetch={false}
            className="max-w-64 truncate font-medium hover:text-accent"
          >
            {entrant}
          </Link>
          <span className="text-muted text-xs">v{agentVersion}</span>
        </>
      )}
      {trainedOnThese && <Badge>trained on these</Badge>}
    </div>
  );
}

/** A metric with its interval and its count. */
export function metricColumns(name: string): Column<{ metrics: Metrics }>[] {
  return [
    {
      title: label(name),
      className: "w-1/3",
      cell: ({ metrics: { [name]: metric } }) => metric && <RateBar metric={metric} />,
    },
    {
      title: "95% interval",
      className: "text-right text-muted",
      cell: ({ metrics: { [name]: metric } }) => metric && interval(metric),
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
    <Link className="link" prefetch={false} href={`/experiments/${experimentId}`}>
      <Moment at={createdAt} />
    </Link>
  ),
};
