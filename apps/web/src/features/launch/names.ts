import { taskNameOf } from "@tandem/core/environments";
import type { Api } from "#server/api/root.ts";
import { allOf } from "#server/page-api.ts";
import type { Names, SuiteTasks } from "./settings.ts";

/** As a setting takes them: bare, unless the suite spans several apps. */
function taskNames(ids: readonly string[]): string[] {
  const tasks = ids.map((id) => taskNameOf(id));
  const spans = new Set(tasks.map(({ suite }) => suite)).size > 1;
  return tasks.map(({ suite, name }) => (spans ? `${suite}/${name}` : name));
}

/** What the form offers for each kind of `reference`, and for `tasks`. */
export async function choicesIn(api: Api): Promise<{ names: Names; tasks: SuiteTasks }> {
  const [agent, dataset, model, suite, site] = await Promise.all([
    allOf(api.agents.list),
    allOf(api.datasets.list),
    allOf(api.models.list),
    allOf(api.suites.list),
    allOf(api.sites.list),
  ]);
  const names = Object.entries({ agent, dataset, model, suite, site }).map(([reference, list]) => [
    reference,
    list.map(({ name }) => name),
  ]);
  const tasks = suite.flatMap(({ name, hash = name, tasks: ids }) =>
    [name, hash].map((reference) => [reference, taskNames(ids)]),
  );
  return { names: Object.fromEntries(names), tasks: Object.fromEntries(tasks) };
}
