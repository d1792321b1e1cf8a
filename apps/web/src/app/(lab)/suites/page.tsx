import { Plus } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { ArchiveLink, archivedIn } from "#features/assets/archive-link.tsx";
import { SuiteTable } from "#features/suites/suite-table.tsx";
import { may } from "#server/auth/rights.ts";
import { allOf, openPage } from "#server/page-api.ts";
import type { PageProperties } from "#ui/address.ts";
import { PageHeading } from "#ui/headings.tsx";

export const metadata = { title: "Suites" };

export default async function SuitesPage(page: PageProperties): Promise<ReactNode> {
  const { api, caller, query } = await openPage(page);
  const add = may(caller.role, "add suites") && (
    <Link href="/suites/new" className="button button-primary">
      <Plus size={14} />
      New suite
    </Link>
  );
  return (
    <>
      <PageHeading title="Suites" actions={add}>
        Live tasks in a browser, each with a checker. Write one for your own site, and every recipe
        runs on it.
      </PageHeading>
      <ArchiveLink path="/suites" query={query} list={api.suites.list} />
      <SuiteTable
        place={{ path: "/suites", query }}
        suites={await allOf((request) => api.suites.list({ ...request, ...archivedIn(query) }))}
      />
    </>
  );
}
