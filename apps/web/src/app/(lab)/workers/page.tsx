import type { ReactNode } from "react";
import { QueueTable, WorkerTable } from "#features/workers/queue-tables.tsx";
import { pageApi } from "#server/page-api.ts";
import { AutoRefresh } from "#ui/auto-refresh.tsx";
import { EmptyState } from "#ui/empty-state.tsx";
import { PageHeading, Section } from "#ui/headings.tsx";

export const metadata = { title: "Workers" };

export default async function WorkersPage(): Promise<ReactNode> {
  const { workers, runs } = await (await pageApi()).api.queue.get();
  return (
    <>
      <AutoRefresh seconds={2} />
      <PageHeading title="Workers">What runs where, and why a run waits.</PageHeading>
      {workers.length > 0 ? (
        <WorkerTable workers={workers} />
      ) : (
        <EmptyState title="No worker is running">
          Start one with <code>tandem worker</code>. Runs wait until then, and lose nothing.
        </EmptyState>
      )}
      <Section title="Queue" aside="Oldest first">
        {runs.length > 0 ? (
          <QueueTable runs={runs} />
        ) : (
          <EmptyState title="Nothing is running or waiting">
            An experiment that you launch starts at once.
          </EmptyState>
        )}
      </Section>
    </>
  );
}
