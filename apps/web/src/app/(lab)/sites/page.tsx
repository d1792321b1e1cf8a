import clsx from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import { SignInBadge } from "#features/sites/sign-in-badge.tsx";
import { SiteForm } from "#features/sites/site-form.tsx";
import { approvalTexts, type SiteView, siteAddress } from "#features/sites/view.ts";
import { may } from "#server/auth/rights.ts";
import { allOf, openPage } from "#server/page-api.ts";
import { nameOrId, type PageProperties } from "#ui/address.ts";
import { EmptyState } from "#ui/empty-state.tsx";
import { PageHeading, Section } from "#ui/headings.tsx";
import { textColumn } from "#ui/list/common-columns.tsx";
import type { ListColumn } from "#ui/list/list-column.ts";
import { WholeList } from "#ui/list/list-table.tsx";

export const metadata = { title: "Sites" };

const columns: ListColumn<SiteView>[] = [
  {
    key: "name",
    title: "Name",
    shown: "always",
    value: ({ name }) => name,
    className: "font-medium",
    cell: ({ id, name }) => (
      <Link className="link" href={siteAddress(nameOrId({ id, name }))}>
        {name}
      </Link>
    ),
  },
  {
    key: "origins",
    title: "Origins",
    value: ({ origins }) => origins.join(" "),
    className: "text-muted",
    cell: ({ origins: [first, ...others] }) =>
      others.length > 0 ? `${first} and ${others.length} more` : first,
  },
  { key: "signIn", title: "Sign-in", cell: (site) => <SignInBadge site={site} /> },
  textColumn("disposable", "Disposable", ({ disposable }) => (disposable ? "Yes" : "No")),
  textColumn("approval", "Writes", ({ approval }) => approvalTexts[approval]),
];

export default async function SitesPage(page: PageProperties): Promise<ReactNode> {
  const { api, caller, query } = await openPage(page);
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
            <WholeList
              path="/sites"
              query={query}
              searches="sites"
              name="Sites"
              columns={columns}
              rows={sites}
              keyOf={({ id }) => id}
            />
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
