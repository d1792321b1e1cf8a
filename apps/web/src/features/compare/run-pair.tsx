import type { ReactNode } from "react";
import { Comparison } from "#features/results/comparison.tsx";
import { resultChoice } from "#features/results/result-choice.ts";
import { orRefusal, pageApi } from "#server/page-api.ts";
import type { RunComparison } from "#server/runs/run-comparison.ts";
import type { Query } from "#ui/address.ts";
import { EmptyState } from "#ui/empty-state.tsx";
import { Filter } from "#ui/filter.tsx";
import { Section } from "#ui/headings.tsx";
import { Warnings } from "#ui/warnings.tsx";
import { runName } from "./run-mark.tsx";

/** Any two results of the runs, item by item. At first, the second run's against the baseline's. */
export async function RunPair({
  runs,
  query,
}: Pick<RunComparison, "runs"> & { query: Query }): Promise<ReactNode> {
  const { api } = await pageApi();
  const all = runs.flatMap(({ experiment, results }, run) =>
    results.map((result) => ({ ...result, run, name: runName(experiment.name, run) })),
  );
  const before = all.find(({ id }) => id === query.before) ?? all[0];
  const rest = all.filter((result) => result !== before);
  const after =
    rest.find(({ id }) => id === query.after) ?? rest.find(({ run }) => run !== before?.run);
  if (!before || !after) {
    return (
      <EmptyState title="No two results to pair yet">
        The paired difference appears once two of these runs have been scored.
      </EmptyState>
    );
  }
  const options = (results: typeof all): { value: string; label: string }[] =>
    results.map((result) => ({
      value: result.id,
      label: `${result.name}: ${resultChoice(result)}`,
    }));
  const resets = ["cluster", "item", "step"];
  const compared = await orRefusal(
    api.comparisons.get({ after: after.id, before: before.id, items: "shared" }),
  );
  const nameOf = ({ name, entrant }: typeof after): string =>
    after.run === before.run ? entrant : name;
  return (
    <Section title="Item by item">
      <div className="flex flex-col gap-5">
        <div className="flex flex-wrap items-center gap-2">
          <Filter
            name="after"
            label="The result"
            options={options(rest)}
            current={after.id}
            resets={resets}
          />
          <span className="text-muted">against</span>
          <Filter
            name="before"
            label="The other result"
            options={options(all)}
            current={before.id}
            resets={resets}
          />
        </div>
        {"refusal" in compared ? (
          <Warnings warnings={[`These two cannot be paired. ${compared.refusal}`]} />
        ) : (
          <Comparison
            compared={compared}
            names={{ after: nameOf(after), before: nameOf(before) }}
            path="/compare"
            query={query}
          />
        )}
      </div>
    </Section>
  );
}
