import type { ReactNode } from "react";
import { DemonstrationList } from "#features/guides/demonstration-list.tsx";
import { GuideStep } from "#features/guides/guide-step.tsx";
import { MembersOnly } from "#features/guides/members-only.tsx";
import { SiteTeaching } from "#features/guides/site-teaching.tsx";
import { TeachForm } from "#features/guides/teach-form.tsx";
import { siteAddress } from "#features/sites/view.ts";
import { may } from "#server/auth/rights.ts";
import { allOf, found, openPage } from "#server/page-api.ts";
import { nameOrId, type PageProperties } from "#ui/address.ts";
import { counted } from "#ui/format.ts";
import { PageHeading, Section } from "#ui/headings.tsx";
import { TextLink } from "#ui/links.tsx";

export const metadata = { title: "Teach an agent your app" };

export default async function TeachSitePage(
  page: PageProperties<{ name: string }>,
): Promise<ReactNode> {
  const { api, caller, query, name } = await openPage(page);
  if (!may(caller.role, "record demonstrations")) return <MembersOnly />;
  const site = await found(api.sites.get({ id: decodeURIComponent(name) }));
  const shown = await allOf((request) => api.demonstrations.list({ id: site.id, ...request }));
  const jobs = shown.map(({ job }) => job);
  return (
    <>
      <PageHeading
        title={site.name}
        parent={{ title: "Teach an agent your app", href: "/teach" }}
        actions={<TextLink href={siteAddress(nameOrId(site))}>The site's settings</TextLink>}
      />
      <SiteTeaching
        key={site.id}
        site={site}
        startUrl={query.url ?? shown.at(-1)?.startUrl ?? `${site.origins[0]}/`}
        resumed={query.browser}
        jobs={jobs}
        mayManage={may(caller.role, "manage sites")}
      >
        <GuideStep number={3} title="Train">
          {shown.length > 0 ? (
            <>
              <p className="text-muted">
                It learns from {counted(shown.length, "demonstration")} of{" "}
                {counted(new Set(jobs).size, "job")}. Then give it tasks in the{" "}
                <TextLink href="/playground">Playground</TextLink>.
              </p>
              <TeachForm site={site} />
            </>
          ) : (
            <p className="text-muted">Once you have saved some demonstrations.</p>
          )}
        </GuideStep>
      </SiteTeaching>
      <Section title="Demonstrations">
        <DemonstrationList demonstrations={shown} />
      </Section>
    </>
  );
}
