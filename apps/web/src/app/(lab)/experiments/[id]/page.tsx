import { isFinished } from "@tandem/core/experiments";
import Link from "next/link";
import type { ReactNode } from "react";
import { RunUsage } from "#features/endpoints/run-usage.tsx";
import { TableReportView } from "#features/reports/table-report.tsx";
import { MetricCards } from "#features/results/metric-cards.tsx";
import { RunResults } from "#features/results/run-results.tsx";
import { LiveStage } from "#features/run/live-stage.tsx";
import { loadExperiment, loadReports } from "#features/run/load.ts";
import { LogLines } from "#features/run/log-lines.tsx";
import { RunCurves } from "#features/run/run-curves.tsx";
import { RunOutline } from "#features/run/run-outline.tsx";
import { RunWarnings } from "#features/run/run-warnings.tsx";
import { WITHIN } from "#features/run/scopes.ts";
import { StageList } from "#features/run/stage-list.tsx";
import { allOf, pageApi } from "#server/page-api.ts";
import { datasetAddress, type PageProperties, queryOf } from "#ui/address.ts";
import { EmptyState } from "#ui/empty-state.tsx";
import { Section } from "#ui/headings.tsx";
import { TextLink } from "#ui/links.tsx";

export default async function RunPage(page: PageProperties<{ id: string }>): Promise<ReactNode> {
  const [{ id }, query] = await Promise.all([page.params, queryOf(page)]);
  const [{ api }, experiment] = await Promise.all([pageApi(), loadExperiment(id)]);
  const [stages, scopes, reports, results, log, outline] = await Promise.all([
    allOf((request) => api.stages.list({ id, ...request })),
    allOf((request) => api.curves.scopes({ id, ...request })),
    loadReports(id),
    allOf((request) => api.results.list({ id, ...request })),
    api.logs.list({ id, first: "newest", limit: 6 }),
    api.experiments.outline({ id }),
  ]);
  const { status, settings, metrics, stageCount, stoppedAt } = experiment;
  const imported = experiment.recipe === "import" ? await api.imports.get({ id }) : undefined;
  const scope = [query.scope, "", scopes[0]].find((each) => scopes.some((one) => one === each));
  const tables = reports.filter((report) => report.kind === "table");
  // The run's own charted tables are its conclusion. The others are detail.
  const leading = tables.filter((table) => table.scope === "" && table.chart !== undefined);
  const detail = tables.filter(
    (table) => !leading.includes(table) && ["", scope].includes(table.scope),
  );
  const comparesVariants = Boolean(settings.sweep) && leading.some(({ rows }) => rows.length > 1);
  const mayResume = isFinished(status) && status !== "succeeded" && !imported && !stoppedAt;
  const finished = stages.filter((stage) => stage.status === "succeeded").length;
  return (
    <div className="grid items-start gap-6 lg:grid-cols-[minmax(0,1fr)_18rem]">
      <div className="flex min-w-0 flex-col gap-6">
        {imported?.dataset && (
          <Link
            className="button button-primary self-start"
            href={datasetAddress(imported.dataset)}
          >
            Open the dataset
          </Link>
        )}
        {stoppedAt && <RunUsage run={experiment} />}
        {!isFinished(status) && <LiveStage run={id} />}
        {!comparesVariants && <MetricCards metrics={metrics} gainOver={outline.gainOver} />}
        <RunOutline steps={outline.steps} status={status} />
        <RunWarnings id={id} />
        {leading.map((table) => (
          <TableReportView key={table.id} report={table} />
        ))}
        {comparesVariants && metrics.gain && outline.gainOver ? (
          <p className="-mt-4 text-muted text-xs">A variant's gain is over {outline.gainOver}.</p>
        ) : null}
        {scope !== undefined && <RunCurves id={id} scope={scope} scopes={scopes} />}
        {detail.map((table) => (
          <TableReportView
            key={table.id}
            report={{ ...table, title: [table.scope, table.title].filter(Boolean).join(WITHIN) }}
          />
        ))}
        <RunResults results={results} />
        {!stoppedAt && <RunUsage run={experiment} />}
        {scopes.length + results.length === 0 && mayResume && (
          <EmptyState title="No curves or results yet">
            Resume the run to go on from its last finished stage.
          </EmptyState>
        )}
        <Section
          title="Latest in the log"
          aside={<TextLink href={`/experiments/${id}/log`}>Whole log</TextLink>}
        >
          <LogLines lines={log.items} />
        </Section>
      </div>
      <Section title="Stages" aside={`${finished} of ${stageCount}`}>
        <StageList experiment={experiment} stages={stages} query={query} />
      </Section>
    </div>
  );
}
