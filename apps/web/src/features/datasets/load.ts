import { cache } from "react";
import type { Answer, Api } from "#server/api/root.ts";
import { found, pageApi } from "#server/page-api.ts";

export type DatasetView = Answer<Api["datasets"]["get"]>;

/** Read once for a request. */
export const loadDataset = cache(async (name: string): Promise<DatasetView> => {
  const { api } = await pageApi();
  return found(api.datasets.get({ name }));
});
