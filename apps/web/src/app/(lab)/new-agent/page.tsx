import type { Role } from "@tandem/core/agents";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { AgentForm } from "#features/endpoints/agent-form.tsx";
import { may } from "#server/auth/rights.ts";
import { allOf, openPage } from "#server/page-api.ts";
import type { PageProperties } from "#ui/address.ts";
import { EmptyState } from "#ui/empty-state.tsx";
import { PageHeading } from "#ui/headings.tsx";

export const metadata = { title: "New agent" };

export default async function NewAgentPage(page: PageProperties): Promise<ReactNode> {
  const {
    api,
    caller,
    query: { planner, grounder, critic },
  } = await openPage(page);
  if (!may(caller.role, "run experiments")) notFound();
  const [models, agents] = await Promise.all([allOf(api.models.list), allOf(api.agents.list)]);
  const offersFor = (role: Role): Record<string, string> =>
    Object.fromEntries([
      ...models.flatMap(({ name, backend, ...model }) =>
        model.role === role ? [[name, `${name} (${backend})`]] : [],
      ),
      ...agents.flatMap(({ name, version, guidance, ...parts }) => {
        const model = role === "critic" ? guidance?.critic : parts[role];
        return model ? [[`${name}@${version}`, `The ${role} of ${name} (${model.backend})`]] : [];
      }),
    ]);
  const offers = {
    planner: offersFor("planner"),
    grounder: offersFor("grounder"),
    critic: offersFor("critic"),
  };
  return (
    <>
      <PageHeading title="New agent" parent={{ title: "Agents", href: "/agents" }}>
        Put together registered models, and the models of other agents.
      </PageHeading>
      {Object.keys(offers.planner).length > 0 ? (
        <AgentForm offers={offers} chosen={{ planner, grounder, critic }} />
      ) : (
        <EmptyState title="No planner yet">
          Register an endpoint as a planner, or train an agent.
        </EmptyState>
      )}
    </>
  );
}
