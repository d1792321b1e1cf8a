import { cache } from "react";
import type { Answer, Api } from "#server/api/root.ts";
import { found, pageApi } from "#server/page-api.ts";

export type DatasetView = Answer<Api["datasets"]["get"]>;

/** Takes the name as the address spells it. Read once for a request. */
export const loadDataset = cache(async (segment: string): Promise<DatasetView> => {
  const { api } = await pageApi();
  return found(api.datasets.get({ name: decodeURIComponent(segment) }));
});
