import { isFinished, statuses } from "@tandem/core/experiments";
import { experimentSortKeys } from "@tandem/db";
import type { ReactNode } from "react";
import { ArchiveLink, archivedIn } from "#features/assets/archive-link.tsx";
import { experimentColumns } from "#features/experiments/experiment-columns.tsx";
import { ExperimentFilters, kinds } from "#features/experiments/experiment-filters.tsx";
import { LaunchLink } from "#features/experiments/launch-link.tsx";
import { RunSelection } from "#features/experiments/run-selection.tsx";
import { SelectionBar } from "#features/experiments/selection-bar.tsx";
import { loadRunTags } from "#features/run/load.ts";
import { may } from "#server/auth/rights.ts";
import { found, openPage } from "#server/page-api.ts";
import type { PageProperties } from "#ui/address.ts";
import { AutoRefresh } from "#ui/auto-refresh.tsx";
import { EmptyState } from "#ui/empty-state.tsx";
import { PageHeading } from "#ui/headings.tsx";
import { sortIn } from "#ui/list/list-column.ts";
import { ListTable } from "#ui/list/list-table.tsx";

export const metadata = { title: "Experiments" };

export default async function ExperimentsPage(page: PageProperties): Promise<ReactNode> {
  const { api, caller, query } = await openPage(page);
  const filter = {
    status: statuses.find((each) => each === query.status),
    recipe: kinds.find((each) => each === query.recipe),
    tag: query.tag,
    agent: query.agent,
    target: query.target,
    submittedBy: query.submittedBy,
    search: query.search,
    ...archivedIn(query),
  };
  const isFiltered = Object.values(filter).some(Boolean);
  const sort = sortIn(query, experimentSortKeys);
  const [runs, tags] = await Promise.all([
    found(api.experiments.list({ ...filter, sort, cursor: query.cursor, limit: 50 })),
    loadRunTags(),
  ]);
  const { items } = runs;
  const archiveLink = (
    <ArchiveLink
      path="/experiments"
      query={query}
      list={(request) => api.experiments.list({ ...filter, ...request })}
    />
  );
  return (
    <RunSelection>
      <AutoRefresh seconds={items.every((item) => isFinished(item.status)) ? 10 : 2} />
      <PageHeading title="Experiments" actions={<LaunchLink>New experiment</LaunchLink>}>
        {items.length > 1 && "Tick runs to compare them. The first that you tick is the baseline."}
      </PageHeading>
      {items.length > 0 || isFiltered ? (
        <ListTable
          name="Experiments"
          path="/experiments"
          query={query}
          page={runs}
          columns={experimentColumns}
          sortKeys={experimentSortKeys}
          keyOf={({ id }) => id}
          searches="names, tags, notes"
          filters={<ExperimentFilters query={query} tags={tags} />}
          notice={isFiltered && !filter.archived && archiveLink}
        />
      ) : (
        <>
          {archiveLink}
          <EmptyState title="No experiments yet">
            Start a new experiment with the explore recipe: it needs no data, and trains an agent on
            live tasks.
          </EmptyState>
        </>
      )}
      <SelectionBar
        mayEdit={may(caller.role, "run experiments")}
        archived={filter.archived !== undefined}
        tags={tags}
      />
    </RunSelection>
  );
}
