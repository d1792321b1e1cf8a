import type { Metadata } from "next";
import { cache, type ReactNode } from "react";
import { AllowButton } from "#features/sites/allow-button.tsx";
import { SignInBadge } from "#features/sites/sign-in-badge.tsx";
import { SignInForm } from "#features/sites/sign-in-form.tsx";
import { SiteForm } from "#features/sites/site-form.tsx";
import { approvalTexts, type SiteView, secretTitles } from "#features/sites/view.ts";
import { SuiteTable } from "#features/suites/suite-table.tsx";
import type { Api, ItemOf } from "#server/api/root.ts";
import { may } from "#server/auth/rights.ts";
import { allOf, found, pageApi } from "#server/page-api.ts";
import type { PageProperties } from "#ui/address.ts";
import { Badge } from "#ui/badge.tsx";
import { EmptyState } from "#ui/empty-state.tsx";
import { Facts } from "#ui/facts.tsx";
import { wholeNumber } from "#ui/format.ts";
import { PageHeading, Section } from "#ui/headings.tsx";
import { Moment } from "#ui/moment.tsx";
import { type Column, Table } from "#ui/table.tsx";

type Properties = PageProperties<{ name: string }>;
type Blocked = ItemOf<Api["sites"]["blocked"]>;

const loadSite = cache(async (id: string): Promise<SiteView> => {
  const { api } = await pageApi();
  return found(api.sites.get({ id }));
});

const blockedColumns: Column<Blocked>[] = [
  { title: "Origin", className: "font-medium", cell: ({ origin }) => origin },
  { title: "Requests", className: "text-right", cell: ({ requests }) => wholeNumber(requests) },
  { title: "Last", className: "text-muted", cell: ({ lastAt }) => <Moment at={lastAt} /> },
];

// Next decodes the parameters for metadata, and not for a page.
export async function generateMetadata({ params }: Properties): Promise<Metadata> {
  return { title: (await loadSite((await params).name)).name };
}

export default async function SitePage({ params }: Properties): Promise<ReactNode> {
  const [{ api, caller }, site] = await Promise.all([
    pageApi(),
    loadSite(decodeURIComponent((await params).name)),
  ]);
  const [blocked, allSuites] = await Promise.all([
    allOf((request) => api.sites.blocked({ id: site.id, ...request })),
    allOf((request) => api.suites.list(request)),
  ]);
  const suites = allSuites.filter((suite) => suite.site?.name === site.name);
  const mayManage = may(caller.role, "manage sites");
  const renews = site.secrets.some((name) => name !== "basicAuth");
  const allow: Column<Blocked> = {
    title: "Access",
    className: "text-right",
    cell: ({ origin }) => <AllowButton site={site} origin={origin} />,
  };
  return (
    <>
      <PageHeading
        title={site.name}
        parent={{ title: "Sites", href: "/sites" }}
        badge={site.disposable && <Badge tone="warn">Disposable</Badge>}
      >
        {site.origins[0]}
      </PageHeading>
      <div className="grid items-start gap-6 lg:grid-cols-[minmax(0,1fr)_21rem]">
        <div className="flex min-w-0 flex-col gap-5">
          <Section title="Blocked requests" aside="A page that looks broken may need one of these">
            {blocked.length > 0 ? (
              <Table
                name="Blocked requests"
                columns={mayManage ? [...blockedColumns, allow] : blockedColumns}
                rows={blocked}
                keyOf={({ origin }) => origin}
              />
            ) : (
              <EmptyState title="Nothing is blocked">
                When an episode or a task asks for another origin, it is listed here.
              </EmptyState>
            )}
          </Section>
          <Section title="Suites">
            <SuiteTable suites={suites} />
          </Section>
        </div>
        <div className="flex min-w-0 flex-col gap-5">
          <Section title="Settings">
            {mayManage ? (
              <SiteForm
                key={JSON.stringify({ ...site, signedInAt: null, signInExpiredAt: null })}
                site={site}
              />
            ) : (
              <div className="card p-4">
                <Facts
                  facts={{
                    Origins: site.origins.join(", "),
                    "Sign-in page": site.signInUrl,
                    Certificate: site.certificate && "Its own",
                    "Stored encrypted": site.secrets.map((name) => secretTitles[name]).join(", "),
                    Writes: approvalTexts[site.approval],
                    "Read-only URLs": site.readOnlyUrls.join(", "),
                    Forbidden: [...site.forbidden.controls, ...site.forbidden.urls].join(", "),
                  }}
                />
              </div>
            )}
          </Section>
          <Section title="Sign-in" aside={<SignInBadge site={site} />}>
            <div className="card flex flex-col gap-3 p-4">
              <Facts
                facts={{
                  Stored: site.signedInAt ? (
                    <Moment at={site.signedInAt} />
                  ) : (
                    `No. ${renews ? "The next visit signs in." : "Visits start signed out."}`
                  ),
                  Renewed: renews && "By the lab, when it expires",
                  Expired: site.signInExpiredAt && <Moment at={site.signInExpiredAt} />,
                }}
              />
              {mayManage && <SignInForm site={site} />}
            </div>
          </Section>
        </div>
      </div>
    </>
  );
}
