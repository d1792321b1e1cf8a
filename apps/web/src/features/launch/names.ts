import type { Api } from "#server/api/root.ts";
import { allOf } from "#server/page-api.ts";
import type { Names } from "./settings.ts";

/** What the form offers for each kind of `reference`. */
export async function namesIn(api: Api): Promise<Names> {
  const lists = {
    agent: allOf((request) => api.agents.list(request)),
    dataset: allOf((request) => api.datasets.list(request)),
    model: allOf((request) => api.models.list(request)),
    suite: allOf((request) => api.suites.list(request)),
    site: allOf((request) => api.sites.list(request)),
  };
  const entries = Object.entries(lists).map(async ([reference, list]) => [
    reference,
    (await list).map(({ name }) => name),
  ]);
  return Object.fromEntries(await Promise.all(entries));
}
