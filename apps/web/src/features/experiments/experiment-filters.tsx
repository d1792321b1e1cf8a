import { recipeNames, statuses, systemRecipeNames } from "@tandem/core/experiments";
import type { ReactNode } from "react";
import { pageApi } from "#server/page-api.ts";
import type { Query } from "#ui/address.ts";
import { Filter } from "#ui/filter.tsx";
import { label } from "#ui/format.ts";

export const kinds = [...recipeNames, ...systemRecipeNames];

const statusOptions = statuses.map((value) => ({
  value,
  label: value === "failed" ? "Failed or stopped" : label(value),
}));

export async function ExperimentFilters({
  query,
  tags,
}: {
  query: Query;
  tags: readonly string[];
}): Promise<ReactNode> {
  const { agents, targets, senders } = await (await pageApi()).api.experiments.facets();
  const facets = [
    { name: "agent", label: "Agent", options: agents },
    { name: "target", label: "Suite or dataset", options: targets },
    { name: "submittedBy", label: "Sender", options: senders },
    { name: "tag", label: "Tag", options: tags },
  ];
  return (
    <>
      <Filter name="status" label="Status" options={statusOptions} />
      <Filter name="recipe" label="Recipe" options={kinds} />
      {facets.map((facet) => facet.options.length > 0 && <Filter key={facet.name} {...facet} />)}
      <Filter
        name="archived"
        label="Archived or not"
        current={query.archived ?? ""}
        options={[
          { value: "", label: "Not archived" },
          { value: "true", label: "Archived" },
        ]}
      />
    </>
  );
}
