import { formatDollars, type Spending, type SpendingSource } from "@tandem/core/llm";
import type { ReactNode } from "react";
import { pageApi } from "#server/page-api.ts";
import { counted, wholeNumber } from "#ui/format.ts";
import { Section } from "#ui/headings.tsx";
import { type Column, Table } from "#ui/table.tsx";
import { figure } from "./figure-column.ts";
import { describeToday, type EndpointView, sourceNames } from "./view.ts";

const DAYS = 30;

/** Without a source, it is the day's total. */
type Row = Spending & { day: string; source?: SpendingSource };

function describeCost({ calls, unpricedCalls, dollars }: Spending): string {
  if (unpricedCalls === 0) return formatDollars(dollars);
  return unpricedCalls === calls ? "Unknown" : `At least ${formatDollars(dollars)}`;
}

const columns: Column<Row>[] = [
  { title: "Day (UTC)", className: "font-medium", cell: ({ day, source }) => !source && day },
  { title: "Source", cell: ({ source }) => (source ? sourceNames[source] : "All") },
  figure("Calls", ({ calls }) => wholeNumber(calls)),
  figure("Unanswered", ({ unanswered }) => wholeNumber(unanswered)),
  figure("Tokens read", ({ promptTokens }) => wholeNumber(promptTokens)),
  figure("Written", ({ completionTokens }) => wholeNumber(completionTokens)),
  figure("Cost", describeCost),
];

export async function EndpointSpending({
  endpoint,
}: {
  endpoint: EndpointView;
}): Promise<ReactNode> {
  const { api } = await pageApi();
  const { days, total, cappedUntil } = await api.endpoints.usage({ id: endpoint.id, days: DAYS });
  const rows = days.flatMap(({ sources, ...all }): Row[] => [
    all,
    ...sources.map((source) => ({ ...source, day: all.day })),
  ]);
  const summary = endpoint.prices
    ? `Today: ${describeToday(endpoint)}`
    : "Without prices, its cost is unknown and no cap applies.";
  return (
    <Section title="Spending" aside={summary}>
      {cappedUntil && (
        <p role="status" className="rounded-md bg-warn/10 px-3 py-2 text-warn">
          It has reached its daily cap, and takes no calls until 00:00 UTC. An admin can raise the
          cap. Runs that it stopped can then be resumed.
        </p>
      )}
      {rows.length > 0 && (
        <p>
          In {DAYS} days: {counted(total.calls, "call")},{" "}
          {wholeNumber(total.promptTokens + total.completionTokens)} tokens. Cost:{" "}
          {describeCost(total).toLowerCase()}.
        </p>
      )}
      {rows.length > 0 ? (
        <Table
          stacked
          name="Spending by day"
          columns={columns}
          rows={rows}
          keyOf={({ day, source }) => `${day} ${source}`}
        />
      ) : (
        <p className="text-muted">No calls in the last {DAYS} days.</p>
      )}
    </Section>
  );
}
