import { compareNames } from "@tandem/core/common";
import type { ReactNode } from "react";
import { GroupsReport } from "#features/reports/groups-report.tsx";
import { RolloutsReport } from "#features/reports/rollouts-report.tsx";
import { hasGroups, loadReports } from "#features/run/load.ts";
import { WITHIN } from "#features/run/scopes.ts";
import { type PageProperties, queryOf } from "#ui/address.ts";
import { EmptyState } from "#ui/empty-state.tsx";
import { Filter } from "#ui/filter.tsx";

export default async function GroupsPage(page: PageProperties<{ id: string }>): Promise<ReactNode> {
  const [{ id }, query] = await Promise.all([page.params, queryOf(page)]);
  const reports = (await loadReports(id)).filter(hasGroups);
  const report = reports.find((each) => String(each.id) === query.report) ?? reports[0];
  if (!report) {
    return (
      <EmptyState title="No groups yet">
        They appear here when a run finishes a round or an iteration of GRPO.
      </EmptyState>
    );
  }
  const options = reports
    .toSorted((a, b) => compareNames(a.scope, b.scope))
    .map((each) => ({
      value: String(each.id),
      label: [each.scope, each.title].filter(Boolean).join(WITHIN),
    }));
  const choice = (
    <Filter
      name="report"
      label={report.kind === "rollouts" ? "Iteration" : "Round"}
      options={options}
      current={String(report.id)}
      resets={["group", "plan", "step"]}
    />
  );
  if (report.kind === "rollouts") {
    return (
      <RolloutsReport run={id} report={report.id} asked={query.group}>
        {choice}
      </RolloutsReport>
    );
  }
  return (
    <>
      <div className="flex flex-wrap items-center gap-3">
        {choice}
        <p className="text-muted text-xs">
          Not a random sample: each is the most varied group of its batch.
        </p>
      </div>
      <GroupsReport key={report.id} run={id} report={report.id} />
    </>
  );
}
