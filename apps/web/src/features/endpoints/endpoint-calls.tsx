import { formatDollars } from "@tandem/core/llm";
import { CALLS_KEPT } from "@tandem/db";
import type { ReactNode } from "react";
import type { Api, ItemOf } from "#server/api/root.ts";
import { allOf, found, pageApi } from "#server/page-api.ts";
import { Badge } from "#ui/badge.tsx";
import { Filter } from "#ui/filter.tsx";
import { wholeNumber } from "#ui/format.ts";
import { Section } from "#ui/headings.tsx";
import { TextLink } from "#ui/links.tsx";
import { dateColumn } from "#ui/list/common-columns.tsx";
import type { ListColumn } from "#ui/list/list-column.ts";
import { type ListPlace, WholeList } from "#ui/list/list-table.tsx";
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

function amountColumn(
  key: "seconds" | "promptTokens" | "completionTokens" | "dollars",
  title: string,
  format: (amount: number) => string,
): ListColumn<Call> {
  return {
    ...{ key, title, quantity: true },
    value: (call) => call[key],
    cell: ({ [key]: amount }) => (amount === null ? "–" : format(amount)),
  };
}

const columns: ListColumn<Call>[] = [
  { ...dateColumn("When", ({ endedAt }: Call) => endedAt), shown: "always" },
  {
    key: "for",
    title: "For",
    className: "max-w-56 truncate",
    value: ({ run, source }) => run?.name ?? sourceNames[source],
    cell: Caller,
  },
  {
    key: "outcome",
    title: "Outcome",
    value: ({ failure }) => failure,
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
  amountColumn("seconds", "Took", (seconds) => `${seconds.toFixed(2)} s`),
  amountColumn("promptTokens", "Tokens read", wholeNumber),
  amountColumn("completionTokens", "Written", wholeNumber),
  amountColumn("dollars", "Cost", formatDollars),
];

export async function EndpointCalls({
  id,
  path,
  query,
}: ListPlace & { id: string }): Promise<ReactNode> {
  const { api } = await pageApi();
  const outcome = query.outcome === "failed" ? "failed" : undefined;
  const calls = await found(allOf((request) => api.endpoints.calls({ id, outcome, ...request })));
  if (calls.length === 0 && !outcome) return null;
  return (
    <Section title="Calls" aside={`The last ${wholeNumber(CALLS_KEPT)} are kept.`}>
      <WholeList
        {...{ path, query, columns }}
        name="Calls"
        searches="calls"
        filters={
          <Filter name="outcome" label="Outcome" options={[{ value: "failed", label: "Failed" }]} />
        }
        rows={calls}
        keyOf={(call) => String(call.id)}
      />
      <p className="text-muted text-xs">
        What the model wrote is on the page of its episode or task.
      </p>
    </Section>
  );
}
