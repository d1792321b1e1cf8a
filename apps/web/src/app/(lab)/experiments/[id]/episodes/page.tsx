import { at, groupBy } from "@tandem/core/common";
import { episodeOutcomes, episodeSortKeys } from "@tandem/db";
import type { ReactNode } from "react";
import { episodeChoiceIn } from "#features/episodes/episode-choice.ts";
import { episodeColumns } from "#features/episodes/episode-columns.tsx";
import { allOf, found, openPage } from "#server/page-api.ts";
import type { PageProperties } from "#ui/address.ts";
import { EmptyState } from "#ui/empty-state.tsx";
import { Filter } from "#ui/filter.tsx";
import { label } from "#ui/format.ts";
import { ListTable } from "#ui/list/list-table.tsx";

export default async function EpisodesPage(
  page: PageProperties<{ id: string }>,
): Promise<ReactNode> {
  const { api, id, query } = await openPage(page);
  const choice = episodeChoiceIn(query);
  const [episodes, stages] = await found(
    Promise.all([
      api.episodes.list({ id, ...choice, cursor: query.cursor }),
      allOf((request) => api.stages.list({ id, ...request })),
    ]),
  );
  // The variants of a sweep share stages, and each is offered once.
  const played = [...groupBy(stages, ({ key }) => key).values()]
    .map((shared) => at(shared, 0))
    .filter(({ episodeCount }) => episodeCount > 0);
  if (played.length === 0) {
    return (
      <EmptyState title="No episodes yet">
        They appear here when a stage of this run plays live tasks.
      </EmptyState>
    );
  }
  const tasks = [...new Set(played.flatMap((each) => each.tasks))].sort();
  return (
    <ListTable
      name="Episodes"
      path={`/experiments/${id}/episodes`}
      query={query}
      page={episodes}
      columns={episodeColumns({ run: id, ...choice })}
      sortKeys={episodeSortKeys}
      keyOf={(episode) => episode.id}
      filters={
        <>
          <Filter
            name="stage"
            label="Stage"
            options={played.map(({ key, title }) => ({ value: key, label: title }))}
          />
          <Filter name="task" label="Task" options={tasks} />
          <Filter
            name="outcome"
            label="Outcome"
            options={episodeOutcomes.map((value) => ({ value, label: label(value) }))}
          />
        </>
      }
    />
  );
}
