import { isFinished } from "@tandem/core/experiments";
import type { Metadata } from "next";
import { cache, type ReactNode } from "react";
import { AssetActions } from "#features/assets/asset-actions.tsx";
import { EndpointCalls } from "#features/endpoints/endpoint-calls.tsx";
import { EndpointForm } from "#features/endpoints/endpoint-form.tsx";
import { EndpointSpending } from "#features/endpoints/endpoint-spending.tsx";
import { NewAgentLink } from "#features/endpoints/new-agent-link.tsx";
import { TestBadge } from "#features/endpoints/test-badge.tsx";
import { TestButton } from "#features/endpoints/test-button.tsx";
import { TestReport } from "#features/endpoints/test-report.tsx";
import { VersionList } from "#features/endpoints/version-list.tsx";
import { type EndpointView, endpointAddress } from "#features/endpoints/view.ts";
import { may } from "#server/auth/rights.ts";
import { allOf, found, pageApi } from "#server/page-api.ts";
import { nameOrId, type PageProperties, queryOf } from "#ui/address.ts";
import { Badge } from "#ui/badge.tsx";
import { label } from "#ui/format.ts";
import { PageHeading, Section } from "#ui/headings.tsx";

type Properties = PageProperties<{ name: string }>;

const loadEndpoint = cache(async (id: string): Promise<EndpointView> => {
  const { api } = await pageApi();
  return found(api.endpoints.get({ id }));
});

// Next decodes the parameters for metadata, and not for a page.
export async function generateMetadata({ params }: Properties): Promise<Metadata> {
  return { title: (await loadEndpoint((await params).name)).name };
}

export default async function EndpointPage(page: Properties): Promise<ReactNode> {
  const [{ api, caller }, endpoint] = await Promise.all([
    pageApi(),
    loadEndpoint(decodeURIComponent((await page.params).name)),
  ]);
  const { id, name, role, model, url, test, archived } = endpoint;
  const versions = await allOf((request) => api.endpoints.versions({ id, ...request }));
  const mayManage = may(caller.role, "manage endpoints");
  return (
    <>
      <PageHeading
        title={name}
        parent={{ title: "Endpoints", href: "/endpoints" }}
        badge={
          <>
            <TestBadge test={test} />
            {archived && <Badge>Archived</Badge>}
          </>
        }
        actions={
          <>
            <AssetActions kind="endpoint" list="/endpoints" {...{ name, archived }} />
            {role !== "judge" && <NewAgentLink models={{ [role]: name }} />}
            {mayManage && (
              <TestButton id={id} testing={test !== null && !isFinished(test.status)} />
            )}
          </>
        }
      >
        {label(role)} · {model} at {url}
      </PageHeading>
      <TestReport test={test} />
      <EndpointSpending endpoint={endpoint} />
      {mayManage && (
        <Section
          title="Settings"
          aside="Another API, model, prompt, token cap or extra field makes a new version."
        >
          <EndpointForm endpoint={endpoint} />
        </Section>
      )}
      <Section title="Versions" aside="An agent keeps the version that it was made with.">
        <VersionList versions={versions} />
      </Section>
      <EndpointCalls
        id={id}
        path={endpointAddress(nameOrId(endpoint))}
        query={await queryOf(page)}
      />
    </>
  );
}
