import { Plus } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { SuiteTable } from "#features/suites/suite-table.tsx";
import { may } from "#server/auth/rights.ts";
import { allOf, pageApi } from "#server/page-api.ts";
import { PageHeading } from "#ui/headings.tsx";

export const metadata = { title: "Suites" };

export default async function SuitesPage(): Promise<ReactNode> {
  const { api, caller } = await pageApi();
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
      <SuiteTable suites={await allOf(api.suites.list)} />
    </>
  );
}
