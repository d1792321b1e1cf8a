import { formatDollars } from "@tandem/core/llm";
import { CALLS_KEPT } from "@tandem/db";
import type { ReactNode } from "react";
import type { Api, ItemOf } from "#server/api/root.ts";
import { found, pageApi } from "#server/page-api.ts";
import { Badge } from "#ui/badge.tsx";
import { Filter } from "#ui/filter.tsx";
import { wholeNumber } from "#ui/format.ts";
import { Section } from "#ui/headings.tsx";
import { TextLink } from "#ui/links.tsx";
import type { ListPlace } from "#ui/list/list-table.tsx";
import { Moment } from "#ui/moment.tsx";
import { Pager } from "#ui/pager.tsx";
import { type Column, Table } from "#ui/table.tsx";
import { figure } from "./figure-column.ts";
import { sourceNames } from "./view.ts";

type Call = ItemOf<Api["endpoints"]["calls"]>;

function Caller({ source, run, taskId }: Call): ReactNode {
  if (taskId) return <TextLink href={`/playground/${taskId}`}>A task</TextLink>;
  if (!run) return sourceNames[source];
  return (
    <TextLink href={`/experiments/${run.id}`}>
      {source === "test" ? "A connection test" : run.name}
    </TextLink>
  );
}

const ifKnown = (amount: number | null, format: (amount: number) => string): string =>
  amount === null ? "–" : format(amount);

const columns: Column<Call>[] = [
  { title: "When", className: "text-muted", cell: ({ endedAt }) => <Moment at={endedAt} /> },
  { title: "For", className: "max-w-56 truncate", cell: Caller },
  {
    title: "Outcome",
    className: "wrap-anywhere w-2/5 whitespace-normal py-1.5",
    cell: ({ failure }) =>
      failure === null ? (
        "Answered"
      ) : (
        <>
          <Badge tone="bad">Failed</Badge> {failure}
        </>
      ),
  },
  figure("Took", ({ seconds }) => `${seconds.toFixed(2)} s`),
  figure("Tokens read", ({ promptTokens }) => ifKnown(promptTokens, wholeNumber)),
  figure("Written", ({ completionTokens }) => ifKnown(completionTokens, wholeNumber)),
  figure("Cost", ({ dollars }) => ifKnown(dollars, formatDollars)),
];

export async function EndpointCalls({
  id,
  path,
  query,
}: ListPlace & { id: string }): Promise<ReactNode> {
  const { api } = await pageApi();
  const outcome = query.outcome === "failed" ? "failed" : undefined;
  const { items, nextCursor } = await found(
    api.endpoints.calls({ id, outcome, cursor: query.cursor, limit: 15 }),
  );
  if (items.length === 0 && !outcome) return null;
  return (
    <Section
      title="Calls"
      aside={
        <Filter name="outcome" label="Outcome" options={[{ value: "failed", label: "Failed" }]} />
      }
    >
      {items.length > 0 ? (
        <Table
          stacked
          name="Calls"
          columns={columns}
          rows={items}
          keyOf={(call) => String(call.id)}
        />
      ) : (
        <p className="text-muted">None has failed.</p>
      )}
      <p className="text-muted text-xs">
        The last {wholeNumber(CALLS_KEPT)} are kept. What the model wrote is on the page of its
        episode or task.
      </p>
      <Pager
        {...{ path, query, nextCursor }}
        scroll={false}
        first="Newest calls"
        next="Earlier calls"
      />
    </Section>
  );
}
