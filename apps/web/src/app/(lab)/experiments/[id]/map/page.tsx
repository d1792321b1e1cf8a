import type { ReactNode } from "react";
import { MapEditor } from "#features/map/map-editor.tsx";
import { loadExperiment, loadReports } from "#features/run/load.ts";
import { may } from "#server/auth/rights.ts";
import { pageApi } from "#server/page-api.ts";
import type { PageProperties } from "#ui/address.ts";
import { EmptyState } from "#ui/empty-state.tsx";

export default async function MapPage({
  params,
}: PageProperties<{ id: string }>): Promise<ReactNode> {
  const { id } = await params;
  const [{ api, caller }, { name, settings }, reports] = await Promise.all([
    pageApi(),
    loadExperiment(id),
    loadReports(id),
  ]);
  const summary = reports.find(({ kind }) => kind === "map");
  const report = summary && (await api.reports.get({ id, report: summary.id }));
  if (report?.kind !== "map")
    return (
      <EmptyState title="No map yet">
        It appears here when a run of discover has explored its app.
      </EmptyState>
    );
  // The map already has the endpoint's names.
  const { rewriter: _, sweep: __, ...kept } = settings;
  const experiment = { ...kept, name, recipe: "discover" };
  return (
    <MapEditor
      report={report}
      experiment={may(caller.role, "run experiments") ? experiment : undefined}
    />
  );
}
