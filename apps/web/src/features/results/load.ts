import { cache } from "react";
import { found, pageApi } from "#server/page-api.ts";
import type { DetailedResult } from "#server/runs/result-view.ts";

/** Read once for a request, however many parts of the page ask. */
export const loadResult = cache(async (id: string): Promise<DetailedResult> => {
  const { api } = await pageApi();
  return found(api.results.get({ id }));
});
