import { actionTypes } from "@tandem/core/gui";
import type { ReactNode } from "react";
import { loadDataset } from "#features/datasets/load.ts";
import { StepBrowser } from "#features/datasets/step-browser.tsx";
import { StepFilters } from "#features/datasets/step-filters.tsx";
import { allOf, found, openPage } from "#server/page-api.ts";
import { type PageProperties, withQuery } from "#ui/address.ts";
import { EmptyState } from "#ui/empty-state.tsx";
import { Pager } from "#ui/pager.tsx";

/** Steps come with all their elements, so a page is short. One episode is shown whole. */
const PAGE_STEPS = 25;
const EPISODE_STEPS = 200;

export default async function StepsPage(
  page: PageProperties<{ name: string }>,
): Promise<ReactNode> {
  const { api, name, query: given } = await openPage(page);
  const { id, splits } = await loadDataset(decodeURIComponent(name));
  const { split = splits[0]?.name, episode, tag, search, cursor, result } = given;
  const { step: _, index, ...query } = given;
  const { items, nextCursor } = await found(
    api.datasets.steps({
      name: id,
      split,
      episode,
      tag,
      value: tag && (given.value ?? ""),
      search,
      actionType: actionTypes.find((each) => each === given.actionType),
      cursor,
      limit: episode ? EPISODE_STEPS : PAGE_STEPS,
    }),
  );
  const verdicts =
    result && episode
      ? await found(allOf((request) => api.results.steps({ id: result, episode, ...request })))
      : [];
  const path = `/datasets/${name}/steps`;
  return (
    <>
      <div className="flex flex-wrap justify-between gap-2">
        <StepFilters path={path} query={{ ...query, split }} splits={splits} />
        <Pager path={path} query={query} nextCursor={nextCursor} />
      </div>
      {items.length > 0 ? (
        <StepBrowser
          key={withQuery(path, query)}
          steps={items}
          start={Math.max(
            0,
            items.findIndex((step) => String(step.index) === index),
          )}
          verdicts={verdicts}
          splitAddress={withQuery(path, { split })}
        />
      ) : nextCursor ? (
        <EmptyState title="No step matches so far">The next page searches on from here.</EmptyState>
      ) : (
        <EmptyState title="No step matches">Choose another split or filter.</EmptyState>
      )}
    </>
  );
}
