import type { Api } from "#server/api/root.ts";
import { allOf } from "#server/page-api.ts";
import type { Names } from "./settings.ts";

/** What the form offers for each kind of `reference`. */
export async function namesIn(api: Api): Promise<Names> {
  const lists = {
    agent: allOf(api.agents.list),
    dataset: allOf(api.datasets.list),
    model: allOf(api.models.list),
    suite: allOf(api.suites.list),
    site: allOf(api.sites.list),
  };
  const entries = Object.entries(lists).map(async ([reference, list]) => [
    reference,
    (await list).map(({ name }) => name),
  ]);
  return Object.fromEntries(await Promise.all(entries));
}
