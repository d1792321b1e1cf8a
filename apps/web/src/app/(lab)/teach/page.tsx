import type { ReactNode } from "react";
import { MembersOnly } from "#features/guides/members-only.tsx";
import { NewSiteForm } from "#features/guides/new-site-form.tsx";
import { teachAddress } from "#features/guides/ways.ts";
import { SignInBadge } from "#features/sites/sign-in-badge.tsx";
import type { SiteView } from "#features/sites/view.ts";
import { may } from "#server/auth/rights.ts";
import { allOf, pageApi } from "#server/page-api.ts";
import { nameOrId } from "#ui/address.ts";
import { EmptyState } from "#ui/empty-state.tsx";
import { PageHeading, Section } from "#ui/headings.tsx";
import { TextLink } from "#ui/links.tsx";
import { type Column, Table } from "#ui/table.tsx";

export const metadata = { title: "Teach an agent your app" };

const columns: Column<SiteView>[] = [
  {
    title: "Site",
    className: "font-medium",
    cell: (site) => <TextLink href={teachAddress(nameOrId(site))}>{site.name}</TextLink>,
  },
  { title: "Address", className: "text-muted", cell: ({ origins }) => origins[0] },
  { title: "Sign-in", cell: (site) => <SignInBadge site={site} /> },
];

export default async function TeachPage(): Promise<ReactNode> {
  const { api, caller } = await pageApi();
  if (!may(caller.role, "record demonstrations")) return <MembersOnly />;
  const sites = await allOf(api.sites.list);
  const mayManage = may(caller.role, "manage sites");
  return (
    <>
      <PageHeading title="Teach an agent your app">
        Name your site, sign in to it, and show its jobs in the lab's browser. An agent then learns
        from what you did.
      </PageHeading>
      <div className="grid items-start gap-6 lg:grid-cols-[minmax(0,1fr)_21rem]">
        <Section title="Choose a site">
          {sites.length > 0 ? (
            <Table name="Sites" columns={columns} rows={sites} keyOf={({ id }) => id} />
          ) : (
            <EmptyState title="No sites yet">
              {mayManage ? "Add" : "Ask an admin to add"} your app. Use a staging copy, since what
              you show is really done.
            </EmptyState>
          )}
        </Section>
        <Section title="Add a site">
          {mayManage ? (
            <NewSiteForm />
          ) : (
            <p className="card p-4 text-muted">
              Only an admin can, since a site lets the lab's browser reach a new address. Send them
              the address of your app.
            </p>
          )}
        </Section>
      </div>
    </>
  );
}
