import { failureCauses, type ScoredStep } from "@tandem/core/scoring";
import type { ReactNode } from "react";
import { itemAddress } from "#features/results/item-address.ts";
import { loadResult } from "#features/results/load.ts";
import { VerdictBadge } from "#features/results/verdict-badge.tsx";
import { actionText } from "#features/screens/action-text.ts";
import { found, openPage } from "#server/page-api.ts";
import type { PageProperties } from "#ui/address.ts";
import { EmptyState } from "#ui/empty-state.tsx";
import { Filter } from "#ui/filter.tsx";
import { label } from "#ui/format.ts";
import { TextLink } from "#ui/links.tsx";
import { Pager } from "#ui/pager.tsx";
import { type Column, Table } from "#ui/table.tsx";

const verdicts = ["correct", "wrong", ...failureCauses] as const;

export default async function VerdictsPage(
  page: PageProperties<{ id: string }>,
): Promise<ReactNode> {
  const { api, id, query } = await openPage(page);
  const verdict = verdicts.find((each) => each === query.verdict);
  const [result, { items, nextCursor }] = await Promise.all([
    loadResult(id),
    found(api.results.steps({ id, verdict, cursor: query.cursor, limit: 50 })),
  ]);
  const columns: Column<ScoredStep>[] = [
    {
      title: "Episode",
      className: "max-w-96 truncate",
      cell: ({ episode, index }) => (
        <TextLink href={itemAddress(result, episode, String(index))}>{episode}</TextLink>
      ),
    },
    { title: "Index", className: "text-right text-muted", cell: ({ index }) => index },
    { title: "Verdict", cell: (step) => <VerdictBadge verdict={step} /> },
    {
      title: "Predicted",
      className: "w-1/2 max-w-96 truncate",
      cell: ({ action }) => action && actionText(action),
    },
  ];
  return (
    <>
      <div>
        <Filter
          name="verdict"
          label="Verdict"
          options={verdicts.map((value) => ({ value, label: label(value.replaceAll("-", " ")) }))}
        />
      </div>
      {items.length > 0 ? (
        <Table stacked name="Verdicts" columns={columns} rows={items} />
      ) : (
        <EmptyState title="No step matches">Choose another verdict.</EmptyState>
      )}
      <Pager path={`/results/${id}/steps`} query={query} nextCursor={nextCursor} />
    </>
  );
}
