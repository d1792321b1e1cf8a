import { Plus } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { ArchiveLink, archivedIn } from "#features/assets/archive-link.tsx";
import { NewAgentLink } from "#features/endpoints/new-agent-link.tsx";
import { TestBadge } from "#features/endpoints/test-badge.tsx";
import { describeToday, type EndpointView, endpointAddress } from "#features/endpoints/view.ts";
import { may } from "#server/auth/rights.ts";
import { allOf, openPage } from "#server/page-api.ts";
import { nameOrId, type PageProperties } from "#ui/address.ts";
import { EmptyState } from "#ui/empty-state.tsx";
import { label } from "#ui/format.ts";
import { PageHeading } from "#ui/headings.tsx";
import { countColumn, dateColumn, textColumn } from "#ui/list/common-columns.tsx";
import type { ListColumn } from "#ui/list/list-column.ts";
import { WholeList } from "#ui/list/list-table.tsx";

export const metadata = { title: "Endpoints" };

const columns: ListColumn<EndpointView>[] = [
  {
    key: "name",
    title: "Name",
    shown: "always",
    value: ({ name }) => name,
    className: "font-medium",
    cell: ({ id, name }) => (
      <Link
        className="font-medium hover:text-accent"
        href={endpointAddress(nameOrId({ id, name }))}
      >
        {name}
      </Link>
    ),
  },
  textColumn("role", "Role", ({ role }) => label(role)),
  textColumn("model", "Model", ({ model }) => model),
  textColumn("server", "Server", ({ url }) => new URL(url).host),
  textColumn("dialect", "Dialect", ({ prompt }) => prompt.dialect),
  countColumn("version", "Version", ({ version }) => version),
  {
    key: "today",
    title: "Spent today",
    quantity: true,
    value: ({ spentToday }) => spentToday,
    cell: describeToday,
  },
  { key: "test", title: "Connection", cell: ({ test }) => <TestBadge test={test} /> },
  dateColumn("Registered", ({ createdAt }) => createdAt),
];

export default async function EndpointsPage(page: PageProperties): Promise<ReactNode> {
  const { api, caller, query } = await openPage(page);
  const endpoints = await allOf((request) =>
    api.endpoints.list({ ...request, ...archivedIn(query) }),
  );
  const register = may(caller.role, "manage endpoints") && (
    <Link href="/new-endpoint" className="button button-primary">
      <Plus size={14} />
      Register an endpoint
    </Link>
  );
  return (
    <>
      <PageHeading
        title="Endpoints"
        actions={
          endpoints.length > 0 && (
            <>
              <NewAgentLink />
              {register}
            </>
          )
        }
      >
        Large models on your own servers or at providers, as planners, grounders, critics and
        judges.
      </PageHeading>
      <ArchiveLink path="/endpoints" query={query} list={api.endpoints.list} />
      {endpoints.length > 0 ? (
        <WholeList
          path="/endpoints"
          query={query}
          searches="endpoints"
          name="Endpoints"
          columns={columns}
          rows={endpoints}
          keyOf={({ id }) => id}
        />
      ) : (
        <EmptyState title="No endpoints yet" action={register}>
          {register ? "Register" : "Ask an admin to register"} a model on vLLM, llama.cpp, Ollama or
          a hosted API. Then test it, and make an agent of it.
        </EmptyState>
      )}
    </>
  );
}
