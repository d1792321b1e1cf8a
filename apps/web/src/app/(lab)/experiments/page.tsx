import { isFinished, statuses } from "@tandem/core/lab";
import { choreNames, recipeNames } from "@tandem/core/recipes";
import type { ReactNode } from "react";
import { ExperimentTable } from "#features/experiments/experiment-table.tsx";
import { LaunchLink } from "#features/experiments/launch-link.tsx";
import { found, pageApi } from "#server/page-api.ts";
import { type PageProperties, queryOf } from "#ui/address.ts";
import { AutoRefresh } from "#ui/auto-refresh.tsx";
import { EmptyState } from "#ui/empty-state.tsx";
import { Filter } from "#ui/filter.tsx";
import { label } from "#ui/format.ts";
import { PageHeading } from "#ui/headings.tsx";
import { Pager } from "#ui/pager.tsx";

export const metadata = { title: "Experiments" };

const kinds = [...recipeNames, ...choreNames];

export default async function ExperimentsPage(page: PageProperties): Promise<ReactNode> {
  const [{ api }, query] = await Promise.all([pageApi(), queryOf(page)]);
  const status = statuses.find((each) => each === query.status);
  const recipe = kinds.find((each) => each === query.recipe);
  const { items, nextCursor } = await found(
    api.experiments.list({ status, recipe, cursor: query.cursor, limit: 50 }),
  );
  return (
    <>
      <AutoRefresh seconds={items.every((item) => isFinished(item.status)) ? 10 : 2} />
      <PageHeading title="Experiments" actions={<LaunchLink>New experiment</LaunchLink>} />
      <div className="flex gap-2">
        <Filter
          name="status"
          label="Status"
          options={statuses.map((value) => ({ value, label: label(value) }))}
        />
        <Filter
          name="recipe"
          label="Recipe"
          options={kinds.map((value) => ({ value, label: value }))}
        />
      </div>
      {items.length > 0 ? (
        <ExperimentTable experiments={items} />
      ) : status || recipe ? (
        <EmptyState title="No experiment matches">Choose another status or recipe.</EmptyState>
      ) : (
        <EmptyState title="No experiments yet">
          Start a new experiment with the explore recipe: it needs no data, and trains an agent on
          live tasks.
        </EmptyState>
      )}
      <Pager path="/experiments" query={query} nextCursor={nextCursor} />
    </>
  );
}
