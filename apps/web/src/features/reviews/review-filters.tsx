import { sum } from "@tandem/core/common";
import { reviewStatuses } from "@tandem/db";
import Link from "next/link";
import type { ReactNode } from "react";
import { shortId } from "#features/results/board-names.ts";
import type { Api, ItemOf } from "#server/api/root.ts";
import { withQuery } from "#ui/address.ts";
import { Filter } from "#ui/filter.tsx";
import { label, wholeNumber } from "#ui/format.ts";
import type { CaseFilter } from "./load-cases.ts";

interface Properties {
  filter: CaseFilter;
  /** What the filter's dataset means, which may be any of its names. */
  chosenDataset?: { id: string; name: string };
  counts: readonly ItemOf<Api["reviews"]["counts"]>[];
}

function optionsOf(names: [string, string][]): { value: string; label: string }[] {
  return [...new Map(names)].map(([value, name]) => ({ value, label: name }));
}

export function ReviewFilters({ filter, chosenDataset, counts }: Properties): ReactNode {
  const { dataset, experiment } = filter;
  const chosen = counts.filter(
    ({ datasetId, experimentId }) =>
      (!chosenDataset || chosenDataset.id === datasetId) &&
      (!experiment || experiment === experimentId),
  );
  const datasets = optionsOf(
    counts.map(({ datasetId: id, datasetName }) => [id, datasetName ?? `Dataset ${shortId(id)}`]),
  ).filter(({ value }) => value !== chosenDataset?.id);
  // The list shows the option whose value is in the address.
  if (dataset && chosenDataset) datasets.unshift({ value: dataset, label: chosenDataset.name });
  // Runs may share a name.
  const runs = optionsOf(
    counts.flatMap(({ experimentId: id, experimentName }): [string, string][] =>
      id ? [[id, `${experimentName} (${shortId(id)})`]] : [],
    ),
  );
  return (
    <div className="-mt-1 flex flex-wrap-reverse items-start justify-between gap-x-5 border-line border-b">
      <nav aria-label="Cases" className="flex gap-5">
        {reviewStatuses.map((status) => (
          <Link
            key={status}
            prefetch={false}
            href={withQuery("/reviews", { status, dataset, experiment })}
            aria-current={status === filter.status ? "page" : undefined}
            className="tab"
          >
            {label(status)}{" "}
            <span className="font-normal text-muted">
              {wholeNumber(sum(chosen.map((count) => count[status])))}
            </span>
          </Link>
        ))}
      </nav>
      <div className="flex flex-wrap gap-2 pb-2">
        <Filter name="dataset" label="Dataset" options={datasets} />
        <Filter name="experiment" label="Run" options={runs} />
      </div>
    </div>
  );
}
