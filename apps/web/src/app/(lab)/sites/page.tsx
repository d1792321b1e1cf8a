import clsx from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import { SignInBadge } from "#features/sites/sign-in-badge.tsx";
import { SiteForm } from "#features/sites/site-form.tsx";
import { approvalTexts, type SiteView, siteAddress } from "#features/sites/view.ts";
import { may } from "#server/auth/rights.ts";
import { allOf, pageApi } from "#server/page-api.ts";
import { nameOrId } from "#ui/address.ts";
import { EmptyState } from "#ui/empty-state.tsx";
import { PageHeading, Section } from "#ui/headings.tsx";
import { type Column, Table } from "#ui/table.tsx";

export const metadata = { title: "Sites" };

const columns: Column<SiteView>[] = [
  {
    title: "Name",
    className: "font-medium",
    cell: ({ id, name }) => (
      <Link className="link" href={siteAddress(nameOrId({ id, name }))}>
        {name}
      </Link>
    ),
  },
  {
    title: "Origins",
    className: "text-muted",
    cell: ({ origins: [first, ...others] }) =>
      others.length > 0 ? `${first} and ${others.length} more` : first,
  },
  { title: "Sign-in", cell: (site) => <SignInBadge site={site} /> },
  { title: "Disposable", cell: ({ disposable }) => (disposable ? "Yes" : "No") },
  { title: "Writes", cell: ({ approval }) => approvalTexts[approval] },
];

export default async function SitesPage(): Promise<ReactNode> {
  const { api, caller } = await pageApi();
  const sites = await allOf((request) => api.sites.list(request));
  const mayManage = may(caller.role, "manage sites");
  return (
    <>
      <PageHeading title="Sites">
        Where agents may go. The browser reaches a site's origins, and nothing else.
      </PageHeading>
      <div
        className={clsx(
          "grid items-start gap-6",
          mayManage && "lg:grid-cols-[minmax(0,1fr)_21rem]",
        )}
      >
        <Section title="In this lab">
          {sites.length > 0 ? (
            <Table name="Sites" columns={columns} rows={sites} keyOf={({ id }) => id} />
          ) : (
            <EmptyState title="No sites yet">
              {mayManage ? "Add" : "Ask an admin to add"} your staging site, to train an agent on it
              or send it tasks.
            </EmptyState>
          )}
        </Section>
        {mayManage && (
          <Section title="Add a site">
            <SiteForm />
          </Section>
        )}
      </div>
    </>
  );
}
