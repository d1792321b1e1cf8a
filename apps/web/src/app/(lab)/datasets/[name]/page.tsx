import type { ReactNode } from "react";
import { CountCard } from "#features/datasets/count-card.tsx";
import { loadDataset } from "#features/datasets/load.ts";
import { SplitTable } from "#features/datasets/split-table.tsx";
import { BoardTable } from "#features/leaderboard/board-table.tsx";
import { allOf, openPage } from "#server/page-api.ts";
import { type PageProperties, type Query, withQuery } from "#ui/address.ts";
import { Filter } from "#ui/filter.tsx";
import { Section } from "#ui/headings.tsx";
import { Warnings } from "#ui/warnings.tsx";

export default async function DatasetPage(
  page: PageProperties<{ name: string }>,
): Promise<ReactNode> {
  const { api, name, query } = await openPage(page);
  const { id, splits, warnings } = await loadDataset(decodeURIComponent(name));
  const boards = await allOf((request) => api.leaderboards.list({ dataset: id, ...request }));
  const stored = splits.filter(({ statistics }) => statistics);
  const split = stored.find((each) => each.name === query.split) ?? stored[0];
  const stepsPath = `/datasets/${name}/steps`;
  const stepsWith = (filter: Query): string =>
    withQuery(stepsPath, { split: split?.name, ...filter });
  return (
    <>
      <Warnings warnings={warnings} />
      <SplitTable splits={splits} stepsPath={stepsPath} />
      {split?.statistics && (
        <Section
          title="Steps by action type and tag"
          aside={
            stored.length > 1 && (
              <Filter
                name="split"
                label="Split"
                current={split.name}
                options={stored.map((each) => each.name)}
              />
            )
          }
        >
          <div className="grid grid-cols-[repeat(auto-fill,minmax(19rem,1fr))] gap-3">
            <CountCard
              title="Action type"
              counts={split.statistics.actionTypes}
              addressOf={(actionType) => stepsWith({ actionType })}
            />
            {Object.entries(split.statistics.tags).map(([tag, counts]) => (
              <CountCard
                key={tag}
                title={tag}
                counts={counts}
                addressOf={(value) => stepsWith({ tag, value })}
              />
            ))}
          </div>
        </Section>
      )}
      {boards.map((leaderboard) => (
        <BoardTable key={leaderboard.key} leaderboard={leaderboard} />
      ))}
    </>
  );
}
