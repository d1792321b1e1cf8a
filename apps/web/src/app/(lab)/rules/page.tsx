import { at, groupBy } from "@tandem/core/common";
import { type ReactNode, Suspense } from "react";
import { RuleForm } from "#features/rules/rule-form.tsx";
import { RuleHelp } from "#features/rules/rule-help.tsx";
import { RuleRow } from "#features/rules/rule-row.tsx";
import { siteName } from "#features/rules/site-name.ts";
import { SuggestedRules, SuggestedRulesPending } from "#features/rules/suggested-rules.tsx";
import { may } from "#server/auth/rights.ts";
import { allOf, openPage } from "#server/page-api.ts";
import type { PageProperties } from "#ui/address.ts";
import { EmptyState } from "#ui/empty-state.tsx";
import { counted } from "#ui/format.ts";
import { PageHeading, Section } from "#ui/headings.tsx";

export const metadata = { title: "Rules" };

export default async function RulesPage(page: PageProperties): Promise<ReactNode> {
  const { api, caller, query } = await openPage(page);
  const rules = await allOf(api.rules.list);
  const mayEdit = may(caller.role, "edit rules");
  const sites = [...groupBy(rules, ({ rule }) => rule.site.toLowerCase())].sort(([a], [b]) =>
    a.localeCompare(b),
  );
  return (
    <>
      <PageHeading title="Rules">
        What you know of how a site or app works. Critics and judges are given these, and actions
        that break them become hard negatives.
      </PageHeading>
      <div className="grid items-start gap-6 lg:grid-cols-[minmax(0,1fr)_20rem]">
        <div className="flex flex-col gap-5">
          {mayEdit && (
            <div className="card">
              <RuleForm />
            </div>
          )}
          {sites.map(([site, own]) => (
            <Section
              key={site}
              title={siteName(at(own, 0).rule.site)}
              aside={counted(own.length, "rule")}
            >
              <ul className="card divide-y divide-line overflow-hidden">
                {own.map((stored) => (
                  <RuleRow key={stored.id} stored={stored} mayEdit={mayEdit} />
                ))}
              </ul>
            </Section>
          ))}
          {rules.length === 0 && (
            <EmptyState title="No rules yet">
              {mayEdit ? "Add one above or accept a suggestion" : "A member can add one"}, and the
              next run that trains a critic takes it up.
            </EmptyState>
          )}
          <Suspense fallback={<SuggestedRulesPending />}>
            <SuggestedRules query={query} />
          </Suspense>
        </div>
        <RuleHelp />
      </div>
    </>
  );
}
