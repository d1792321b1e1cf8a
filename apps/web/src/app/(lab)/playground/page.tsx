import { isFinished } from "@tandem/core/experiments";
import { taskStatuses } from "@tandem/core/serving";
import { taskSortKeys } from "@tandem/db";
import Link from "next/link";
import type { ReactNode } from "react";
import { type TaskDraft, TaskForm } from "#features/playground/task-form.tsx";
import { TaskTable } from "#features/playground/task-table.tsx";
import type { Api } from "#server/api/root.ts";
import { may } from "#server/auth/rights.ts";
import { allOf, found, openPage } from "#server/page-api.ts";
import type { PageProperties, Query } from "#ui/address.ts";
import { AutoRefresh } from "#ui/auto-refresh.tsx";
import { EmptyState } from "#ui/empty-state.tsx";
import { PageHeading, Section } from "#ui/headings.tsx";
import { sortIn } from "#ui/list/list-column.ts";

export const metadata = { title: "Playground" };

async function NewTask({ api, query }: { api: Api; query: Query }): Promise<ReactNode> {
  const [agents, sites, earlier] = await Promise.all([
    allOf(api.agents.list),
    allOf(api.sites.list),
    query.again === undefined ? undefined : found(api.tasks.get({ id: query.again })),
  ]);
  // An earlier task's agent may be archived by now.
  const names = [...new Set([...agents.map(({ name }) => name), earlier?.agent ?? []].flat())];
  const origins = [...new Set(sites.flatMap((site) => site.origins))];
  const [firstAgent] = names;
  if (firstAgent === undefined || origins.length === 0) {
    const [title, href, next] =
      firstAgent === undefined
        ? ["No agent yet", "/experiments/new", "Train an agent"]
        : ["No site yet", "/sites", "Go to Sites"];
    return (
      <EmptyState
        title={title}
        action={
          <Link href={href} className="button">
            {next}
          </Link>
        }
      >
        A task needs an agent, and a site that an admin has allowed the browser to visit.
      </EmptyState>
    );
  }
  const wanted = earlier?.agent ?? query.agent ?? "quickstart";
  const start: TaskDraft = {
    agent: names.includes(wanted) ? wanted : firstAgent,
    url: earlier?.url ?? `${origins[0]}/`,
    instruction: earlier?.instruction ?? "",
    textVisible: [earlier?.check?.textVisible].flat()[0] ?? "",
    urlIncludes: earlier?.check?.urlIncludes ?? "",
    maxSteps: String(earlier?.maxSteps ?? 20),
    site: earlier?.site ?? "",
    writes: earlier?.dryRun
      ? "dry run"
      : earlier?.approval === "writes"
        ? "ask"
        : "as the site says",
  };
  return <TaskForm key={earlier?.id} agents={names} sites={sites} start={start} />;
}

export default async function PlaygroundPage(page: PageProperties): Promise<ReactNode> {
  const { api, caller, query } = await openPage(page);
  const { search, cursor } = query;
  const status = taskStatuses.find((each) => each === query.status);
  const sort = sortIn(query, taskSortKeys);
  const tasks = await found(api.tasks.list({ status, search, sort, cursor, limit: 30 }));
  const { items } = tasks;
  return (
    <>
      <AutoRefresh seconds={items.every((task) => isFinished(task.status)) ? 10 : 1} />
      <PageHeading title="Playground">
        Have an agent carry out an instruction on one of your sites, and watch it.
      </PageHeading>
      {may(caller.role, "use agents") && <NewTask api={api} query={query} />}
      <Section title="Tasks" aside="From this page and from the API">
        {items.length > 0 || status || search ? (
          <TaskTable path="/playground" query={query} tasks={tasks} />
        ) : (
          <EmptyState title="No tasks yet">
            Members run one on this page, and clients with POST /api/v1/tasks.
          </EmptyState>
        )}
      </Section>
    </>
  );
}
