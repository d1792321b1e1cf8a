import { cache } from "react";
import { found, pageApi } from "#server/page-api.ts";
import type { ExperimentView } from "#server/runs/experiment-view.ts";

/** Read once for a request, however many parts of the page ask. */
export const loadExperiment = cache(async (id: string): Promise<ExperimentView> => {
  const { api } = await pageApi();
  return found(api.experiments.get({ id }));
});
