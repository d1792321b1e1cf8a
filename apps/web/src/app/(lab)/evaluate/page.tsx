import { isFinished } from "@tandem/core/experiments";
import type { ReactNode } from "react";
import { TestBadge } from "#features/endpoints/test-badge.tsx";
import { type EndpointView, endpointAddress } from "#features/endpoints/view.ts";
import { ConnectForm } from "#features/guides/connect-form.tsx";
import { type Benchmark, type Candidate, EvaluateForm } from "#features/guides/evaluate-form.tsx";
import { GuideStep } from "#features/guides/guide-step.tsx";
import { MembersOnly } from "#features/guides/members-only.tsx";
import type { Api } from "#server/api/root.ts";
import { may } from "#server/auth/rights.ts";
import { allOf, openPage } from "#server/page-api.ts";
import type { PageProperties } from "#ui/address.ts";
import { AutoRefresh } from "#ui/auto-refresh.tsx";
import { Filter } from "#ui/filter.tsx";
import { counted } from "#ui/format.ts";
import { PageHeading } from "#ui/headings.tsx";
import { TextLink } from "#ui/links.tsx";

export const metadata = { title: "Evaluate a model" };

/** The smallest, and so the cheapest to try a model on. */
const FIRST_SUITE = "miniwob/quick";

type Offer = Candidate & { value: string; label: string; endpoint?: string };

/** Each registered planner, and each agent that is more than one of those alone. */
async function offersIn(api: Api): Promise<Offer[]> {
  const [models, agents] = await Promise.all([allOf(api.models.list), allOf(api.agents.list)]);
  const planners = models.flatMap(({ name, role, id, backend }) => {
    if (!name || role !== "planner") return [];
    const agent = agents.find(
      (each) => each.name === name && each.planner.id === id && !each.grounder && !each.guidance,
    );
    return { name, agent, callsEndpoint: backend === "endpoint" };
  });
  return [
    ...planners.map(({ name, agent, callsEndpoint }) => ({
      ...{ name, callsEndpoint, needsAgent: !agent },
      value: `model:${name}`,
      label: `${name} (model)`,
      endpoint: callsEndpoint ? name : undefined,
    })),
    ...agents
      .filter((each) => !planners.some(({ agent }) => agent === each))
      .map(({ name, planner, grounder, guidance }) => ({
        name,
        needsAgent: false,
        callsEndpoint: [planner, grounder, guidance?.critic].some(
          (model) => model?.backend === "endpoint",
        ),
        value: `agent:${name}`,
        label: `${name} (agent)`,
      })),
  ];
}

async function benchmarksIn(api: Api): Promise<Benchmark[]> {
  const [suites, datasets] = await Promise.all([allOf(api.suites.list), allOf(api.datasets.list)]);
  return [
    ...suites
      .filter(({ problem }) => !problem)
      .sort((a, b) => Number(b.name === FIRST_SUITE) - Number(a.name === FIRST_SUITE))
      .map(({ name, tasks }) => ({
        label: `${name} (suite of ${counted(tasks.length, "task")})`,
        settings: { suite: name },
      })),
    // Any other would need its split named, which the full form does.
    ...datasets
      .filter(({ splits }) => splits.length === 1 || splits.includes("test"))
      .map(({ name }) => ({ label: `${name} (dataset)`, settings: { dataset: name } })),
  ];
}

function Connection({ endpoint: { name, test } }: { endpoint: EndpointView }): ReactNode {
  const failed = test?.found?.checks.find(({ outcome }) => outcome === "failed");
  return (
    <p className="wrap-anywhere text-muted">
      {test && !isFinished(test.status) && <AutoRefresh seconds={1} />}
      <TestBadge test={test} /> {test?.error ?? failed?.detail ?? test?.found?.calibration?.verdict}{" "}
      <TextLink href={endpointAddress(name)}>See its test and settings</TextLink>
    </p>
  );
}

export default async function EvaluatePage(page: PageProperties): Promise<ReactNode> {
  const { api, caller, query } = await openPage(page);
  if (!may(caller.role, "run experiments")) return <MembersOnly />;
  const [offers, benchmarks] = await Promise.all([offersIn(api), benchmarksIn(api)]);
  const chosen = offers.find(({ value }) => value === query.model) ?? offers[0];
  const endpoint = chosen?.endpoint && (await api.endpoints.get({ id: chosen.endpoint }));
  return (
    <div className="flex max-w-2xl flex-col gap-4">
      <PageHeading title="Evaluate a model">
        Its score goes on the leaderboard, and you can replay each of its episodes.
      </PageHeading>
      <GuideStep number={1} title="Choose the model" isDone={chosen !== undefined}>
        {chosen && <Filter name="model" label="Model" current={chosen.value} options={offers} />}
        {endpoint && <Connection endpoint={endpoint} />}
        {may(caller.role, "manage endpoints") ? (
          <details key={offers.length} open={!chosen}>
            <summary className="cursor-pointer font-medium">Connect a model by its API</summary>
            <ConnectForm />
          </details>
        ) : (
          <p className="text-muted">
            For a model behind an API, ask an admin to connect it here. You can also{" "}
            <TextLink href="/models">register open weights</TextLink>.
          </p>
        )}
      </GuideStep>
      <GuideStep number={2} title="Choose the benchmark">
        {chosen ? (
          <EvaluateForm candidate={chosen} benchmarks={benchmarks} />
        ) : (
          <p className="text-muted">Once the lab has a model.</p>
        )}
      </GuideStep>
      <p className="text-muted">
        For other seeds, tasks or splits, use{" "}
        <TextLink href="/experiments/new?recipe=evaluate">the full form</TextLink>.
      </p>
    </div>
  );
}
