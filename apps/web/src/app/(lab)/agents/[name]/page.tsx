import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { AgentResults } from "#features/agents/agent-results.tsx";
import { GuidanceCard } from "#features/agents/guidance-card.tsx";
import { LineageView } from "#features/agents/lineage.tsx";
import { ModelCard } from "#features/agents/model-card.tsx";
import { AssetActions } from "#features/assets/asset-actions.tsx";
import { LaunchLink } from "#features/experiments/launch-link.tsx";
import { Repeat } from "#features/run/repeat.tsx";
import { found, pageApi } from "#server/page-api.ts";
import { agentAddress, type PageProperties } from "#ui/address.ts";
import { Badge } from "#ui/badge.tsx";
import { EmptyState } from "#ui/empty-state.tsx";
import { PageHeading, Section } from "#ui/headings.tsx";
import { TextLink } from "#ui/links.tsx";
import { Moment } from "#ui/moment.tsx";

export const metadata = { title: "Agent" };

export default async function AgentPage({
  params,
}: PageProperties<{ name: string }>): Promise<ReactNode> {
  const { api } = await pageApi();
  const agent = await found(api.agents.get({ name: decodeURIComponent((await params).name) }));
  const { name, version, experimentId, planner, grounder, guidance, results, archived } = agent;
  const lineage = await api.agents.lineage({ name: `${name}@${version}` });
  const others = agent.versions.filter((each) => each !== version);
  return (
    <>
      <PageHeading
        title={name}
        parent={{ title: "Agents", href: "/agents" }}
        badge={
          <>
            <Badge>v{version}</Badge>
            {archived && <Badge>Archived</Badge>}
          </>
        }
        actions={
          <>
            {agent.downloadable && (
              <a
                download
                href={`/api/v1/agents/${encodeURIComponent(name)}@${version}/file`}
                className="button"
                title="One file, which @tandem/agent runs on your own Playwright page"
              >
                <Download size={14} />
                Download agent
              </a>
            )}
            <AssetActions
              kind="agent"
              list="/agents"
              {...{ name, archived }}
              version={others.length > 0 ? `${name}@${version}` : undefined}
            />
            <LaunchLink settings={{ recipe: "evaluate", agent: `${name}@${version}` }}>
              Evaluate
            </LaunchLink>
          </>
        }
      >
        Created <Moment at={agent.createdAt} />
        {experimentId && (
          <>
            {" "}
            by <TextLink href={`/experiments/${experimentId}`}>this run</TextLink>
          </>
        )}
        {others.length > 0 && " · other versions:"}
        {others.map((other) => (
          <TextLink key={other} className="ml-2" href={agentAddress(name, other)}>
            v{other}
          </TextLink>
        ))}
      </PageHeading>
      <div className="grid items-start gap-3 lg:grid-cols-2">
        <ModelCard model={planner} />
        {grounder && <ModelCard model={grounder} />}
        {guidance && <ModelCard model={guidance.critic} />}
        {guidance && <GuidanceCard guidance={guidance} />}
      </div>
      <Section title="Results">
        <AgentResults results={results} />
        {results.length === 0 && (
          <EmptyState title="Not evaluated yet">Evaluate it to put it on a leaderboard.</EmptyState>
        )}
      </Section>
      <Section title="Lineage" aside="From each model back to its first weights and its data">
        <LineageView {...lineage} />
      </Section>
      {lineage.repeat && (
        <Section title="To make it again" aside={!experimentId && "Its run has been deleted"}>
          <Repeat {...lineage.repeat} short />
        </Section>
      )}
    </>
  );
}
