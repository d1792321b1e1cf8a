import { cache } from "react";
import type { Api, ItemOf } from "#server/api/root.ts";
import { allOf, found, pageApi } from "#server/page-api.ts";
import type { ExperimentView } from "#server/runs/experiment-view.ts";

/** Read once for a request, however many parts of the page ask. */
export const loadExperiment = cache(async (id: string): Promise<ExperimentView> => {
  const { api } = await pageApi();
  return found(api.experiments.get({ id }));
});

export async function loadRunTags(): Promise<string[]> {
  const { api } = await pageApi();
  return (await allOf(api.runNotes.tags)).map(({ name }) => name);
}

export type ReportSummary = ItemOf<Api["reports"]["list"]>;

export const hasGroups = ({ kind }: ReportSummary): boolean =>
  kind === "groups" || kind === "rollouts";

export const loadReports = cache(async (id: string): Promise<ReportSummary[]> => {
  const { api } = await pageApi();
  return found(allOf((request) => api.reports.list({ id, ...request })));
});
