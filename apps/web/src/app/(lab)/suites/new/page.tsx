import type { ReactNode } from "react";
import { SuiteForm } from "#features/suites/suite-form.tsx";
import { may } from "#server/auth/rights.ts";
import { allOf, found, openPage } from "#server/page-api.ts";
import type { PageProperties } from "#ui/address.ts";
import { EmptyState } from "#ui/empty-state.tsx";
import { PageHeading } from "#ui/headings.tsx";
import { TextLink } from "#ui/links.tsx";

export const metadata = { title: "New suite" };

export default async function NewSuitePage(page: PageProperties): Promise<ReactNode> {
  const { api, caller, query } = await openPage(page);
  const sites = (await allOf(api.sites.list)).map(({ name }) => name);
  const from = query.from ? await found(api.suites.get({ name: query.from })) : undefined;

  let body = (
    <SuiteForm
      key={from?.hash}
      sites={sites}
      from={from && { hash: from.hash, definition: { ...from.definition, name: from.name } }}
    />
  );
  if (!may(caller.role, "add suites")) {
    body = (
      <EmptyState title="Viewers cannot add suites">Ask an admin to make you a member.</EmptyState>
    );
  } else if (sites.length === 0) {
    body = (
      <EmptyState title="A suite needs a site">
        An admin adds one on the <TextLink href="/sites">Sites page</TextLink>.
      </EmptyState>
    );
  }
  return (
    <>
      <PageHeading
        title={from ? `Edit ${from.name}` : "New suite"}
        parent={{ title: "Suites", href: "/suites" }}
      >
        {from
          ? "A change makes a new version, with a leaderboard of its own."
          : "Each seed fills a task's placeholders with other values."}
      </PageHeading>
      {body}
    </>
  );
}
