import { recipeNames, statuses, systemRecipeNames } from "@tandem/core/experiments";
import Form from "next/form";
import type { ReactNode } from "react";
import type { Query } from "#ui/address.ts";
import { Filter } from "#ui/filter.tsx";
import { label } from "#ui/format.ts";

export const kinds = [...recipeNames, ...systemRecipeNames];

export function ExperimentFilters({
  query: { search, cursor: _, ...kept },
  tags,
}: {
  query: Query;
  tags: readonly string[];
}): ReactNode {
  return (
    <div className="flex flex-wrap gap-2">
      <Form action="/experiments" className="max-sm:w-full">
        {Object.entries(kept).map(
          ([name, text]) => text && <input key={name} type="hidden" name={name} value={text} />,
        )}
        <input
          key={search}
          type="search"
          name="search"
          maxLength={200}
          aria-label="Search the experiments"
          placeholder="Search names, tags, notes, people"
          defaultValue={search}
          className="input sm:w-64"
        />
      </Form>
      <Filter
        name="status"
        label="Status"
        options={statuses.map((value) => ({ value, label: label(value) }))}
      />
      <Filter name="recipe" label="Recipe" options={kinds} />
      {tags.length > 0 && <Filter name="tag" label="Tag" options={tags} />}
      <Filter
        name="archived"
        label="Archived or not"
        current={kept.archived ?? ""}
        options={[
          { value: "", label: "Not archived" },
          { value: "true", label: "Archived" },
        ]}
      />
    </div>
  );
}
