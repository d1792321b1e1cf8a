import { isFinished } from "@tandem/core/experiments";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { MOST_COMPARED } from "#features/compare/address.ts";
import { runName } from "#features/compare/run-mark.tsx";
import { RunPair } from "#features/compare/run-pair.tsx";
import { RunTable } from "#features/compare/run-table.tsx";
import { SettingTable } from "#features/compare/setting-table.tsx";
import { CurveChart } from "#features/run/curve-chart.tsx";
import { found, openPage } from "#server/page-api.ts";
import type { PageProperties } from "#ui/address.ts";
import { AutoRefresh } from "#ui/auto-refresh.tsx";
import { EmptyState } from "#ui/empty-state.tsx";
import { Filter } from "#ui/filter.tsx";
import { PageHeading, Section } from "#ui/headings.tsx";

export const metadata = { title: "Compare runs" };

const UNSCORED = ["import", "check-suite", "test-endpoint"];

export default async function ComparePage(page: PageProperties): Promise<ReactNode> {
  const { api, query } = await openPage(page);
  const ids = [...new Set(query.runs?.split(","))];
  if (ids.length === 0) redirect("/experiments");
  const [comparison, recent] = await Promise.all([
    found(api.comparisons.runs({ ids: ids.join(), items: "shared" })),
    api.experiments.list({ limit: 50 }),
  ]);
  const { runs, curves } = comparison;
  const addable = recent.items
    .filter(({ id, recipe }) => !ids.includes(id) && !UNSCORED.includes(recipe))
    .map(({ id, name, recipe }) => ({ value: [...ids, id].join(), label: `${name} (${recipe})` }));
  return (
    <>
      {runs.some(({ experiment }) => !isFinished(experiment.status)) && <AutoRefresh seconds={3} />}
      <PageHeading
        title="Compare runs"
        parent={{ title: "Experiments", href: "/experiments" }}
        actions={
          ids.length < MOST_COMPARED && (
            <Filter
              name="runs"
              label="Add a run"
              current={ids.join()}
              options={[{ value: ids.join(), label: "Add a run…" }, ...addable]}
            />
          )
        }
      />
      <RunTable runs={runs} />
      {runs.length === 1 ? (
        <EmptyState title="Add a second run">
          Choose a recent one above, or tick any in the list of experiments.
        </EmptyState>
      ) : (
        <>
          <Section title="Settings that differ">
            <SettingTable {...comparison} />
          </Section>
          {curves.length > 0 && (
            <Section title="Curves">
              <div className="grid grid-cols-[repeat(auto-fit,minmax(min(24rem,100%),1fr))] gap-3">
                {curves.map(({ title, meaning, series, axis, unit, runs: lines }) => (
                  <CurveChart
                    key={[title, series, axis].join()}
                    chart={{
                      title: `${title}: ${series}`,
                      meaning,
                      axis,
                      unit,
                      series: runs.map(({ experiment }, index) => ({
                        name: runName(experiment.name, index),
                        points: lines[index] ?? [],
                      })),
                    }}
                  />
                ))}
              </div>
            </Section>
          )}
          <RunPair runs={runs} query={query} />
        </>
      )}
    </>
  );
}
