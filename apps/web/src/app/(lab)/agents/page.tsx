import type { ReactNode } from "react";
import { AgentTable } from "#features/agents/agent-table.tsx";
import { ArchiveLink, archivedIn } from "#features/assets/archive-link.tsx";
import { NewAgentLink } from "#features/endpoints/new-agent-link.tsx";
import { LaunchLink } from "#features/experiments/launch-link.tsx";
import { allOf, openPage } from "#server/page-api.ts";
import type { PageProperties } from "#ui/address.ts";
import { EmptyState } from "#ui/empty-state.tsx";
import { PageHeading } from "#ui/headings.tsx";

export const metadata = { title: "Agents" };

export default async function AgentsPage(page: PageProperties): Promise<ReactNode> {
  const { api, query } = await openPage(page);
  const items = await allOf((request) => api.agents.list({ ...request, ...archivedIn(query) }));
  return (
    <>
      <PageHeading title="Agents" actions={<NewAgentLink />}>
        The newest version of each.
      </PageHeading>
      <ArchiveLink path="/agents" query={query} list={api.agents.list} />
      {items.length > 0 ? (
        <AgentTable path="/agents" query={query} agents={items} />
      ) : (
        <EmptyState
          title="No agents yet"
          action={<LaunchLink settings={{ recipe: "explore" }}>Train an agent</LaunchLink>}
        >
          An experiment that trains registers its agent here, under the experiment's name.
        </EmptyState>
      )}
    </>
  );
}
