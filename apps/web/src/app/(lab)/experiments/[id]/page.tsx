import { isFinished } from "@tandem/core/lab";
import Link from "next/link";
import type { ReactNode } from "react";
import { MetricCards } from "#features/results/metric-cards.tsx";
import { RunResults } from "#features/results/run-results.tsx";
import { CurveChart } from "#features/run/curve-chart.tsx";
import { loadExperiment } from "#features/run/load.ts";
import { LogLines } from "#features/run/log-lines.tsx";
import { StageList } from "#features/run/stage-list.tsx";
import { MOST_ITEMS } from "#server/api/schemas.ts";
import { pageApi } from "#server/page-api.ts";
import type { PageProperties } from "#ui/address.ts";
import { EmptyState } from "#ui/empty-state.tsx";
import { Section } from "#ui/headings.tsx";

export default async function RunPage({
  params,
}: PageProperties<{ id: string }>): Promise<ReactNode> {
  const { id } = await params;
  const [{ api }, experiment] = await Promise.all([pageApi(), loadExperiment(id)]);
  const all = { id, limit: MOST_ITEMS };
  const [stages, charts, results, log] = await Promise.all([
    api.stages.list(all),
    api.curves.list(all),
    api.results.list(all),
    api.logs.list({ id, first: "newest", limit: 6 }),
  ]);
  const finished = stages.items.filter(({ status }) => status === "succeeded").length;
  return (
    <div className="grid items-start gap-6 lg:grid-cols-[minmax(0,1fr)_18rem]">
      <div className="flex min-w-0 flex-col gap-6">
        <MetricCards metrics={experiment.metrics} />
        {charts.items.length > 0 && (
          <section
            aria-label="Curves"
            className="grid grid-cols-[repeat(auto-fit,minmax(19rem,1fr))] gap-3"
          >
            {charts.items.map((chart) => (
              <CurveChart key={chart.title} chart={chart} />
            ))}
          </section>
        )}
        <RunResults results={results.items} />
        {charts.items.length + results.items.length === 0 && (
          <EmptyState title="No curves or results yet">
            {isFinished(experiment.status)
              ? "Resume the run to go on from its last finished stage."
              : "They appear here as the run goes on."}
          </EmptyState>
        )}
        <Section
          title="Latest in the log"
          aside={
            <Link className="link" href={`/experiments/${id}/log`}>
              Whole log
            </Link>
          }
        >
          <LogLines lines={log.items} />
        </Section>
      </div>
      <Section title="Stages" aside={`${finished} of ${experiment.stageCount}`}>
        <StageList experiment={experiment} stages={stages.items} />
      </Section>
    </div>
  );
}
