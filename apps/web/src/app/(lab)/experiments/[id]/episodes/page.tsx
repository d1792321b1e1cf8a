import { at, groupBy } from "@tandem/core/common";
import { episodeOutcomes } from "@tandem/db";
import type { ReactNode } from "react";
import { EpisodeTable } from "#features/episodes/episode-table.tsx";
import { allOf, found, openPage } from "#server/page-api.ts";
import type { PageProperties } from "#ui/address.ts";
import { EmptyState } from "#ui/empty-state.tsx";
import { Filter } from "#ui/filter.tsx";
import { label } from "#ui/format.ts";
import { Pager } from "#ui/pager.tsx";

export default async function EpisodesPage(
  page: PageProperties<{ id: string }>,
): Promise<ReactNode> {
  const { api, id, query } = await openPage(page);
  const { stage, task, cursor } = query;
  const outcome = episodeOutcomes.find((each) => each === query.outcome);
  const [episodes, stages] = await found(
    Promise.all([
      api.episodes.list({ id, stage, task, outcome, cursor }),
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
    <>
      <div className="flex flex-wrap gap-2">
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
      </div>
      {episodes.items.length > 0 ? (
        <EpisodeTable run={id} episodes={episodes.items} />
      ) : (
        <EmptyState title="No episode matches">Choose another stage, task or outcome.</EmptyState>
      )}
      <Pager path={`/experiments/${id}/episodes`} query={query} nextCursor={episodes.nextCursor} />
    </>
  );
}
