import { isFinished, statuses } from "@tandem/core/experiments";
import type { ReactNode } from "react";
import { ArchiveLink, archivedIn } from "#features/assets/archive-link.tsx";
import { ExperimentFilters, kinds } from "#features/experiments/experiment-filters.tsx";
import { ExperimentTable } from "#features/experiments/experiment-table.tsx";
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
import { Pager } from "#ui/pager.tsx";

export const metadata = { title: "Experiments" };

export default async function ExperimentsPage(page: PageProperties): Promise<ReactNode> {
  const { api, caller, query } = await openPage(page);
  const filter = {
    status: statuses.find((each) => each === query.status),
    recipe: kinds.find((each) => each === query.recipe),
    tag: query.tag,
    search: query.search,
    ...archivedIn(query),
  };
  const [{ items, nextCursor }, tags] = await Promise.all([
    found(api.experiments.list({ ...filter, cursor: query.cursor, limit: 50 })),
    loadRunTags(),
  ]);
  return (
    <RunSelection>
      <AutoRefresh seconds={items.every((item) => isFinished(item.status)) ? 10 : 2} />
      <PageHeading title="Experiments" actions={<LaunchLink>New experiment</LaunchLink>}>
        {items.length > 1 && "Tick runs to compare them. The first that you tick is the baseline."}
      </PageHeading>
      <ExperimentFilters query={query} tags={tags} />
      {!filter.archived && Object.values(filter).some(Boolean) && (
        <ArchiveLink
          path="/experiments"
          query={query}
          list={(request) => api.experiments.list({ ...filter, ...request })}
        />
      )}
      {items.length > 0 ? (
        <ExperimentTable experiments={items} />
      ) : Object.values(filter).some(Boolean) ? (
        <EmptyState title="No experiment matches">Try other words or filters.</EmptyState>
      ) : (
        <EmptyState title="No experiments yet">
          Start a new experiment with the explore recipe: it needs no data, and trains an agent on
          live tasks.
        </EmptyState>
      )}
      <Pager path="/experiments" query={query} nextCursor={nextCursor} />
      <SelectionBar
        mayEdit={may(caller.role, "run experiments")}
        archived={filter.archived !== undefined}
        tags={tags}
      />
    </RunSelection>
  );
}
