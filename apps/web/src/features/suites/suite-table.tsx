import type { ReactNode } from "react";
import { siteAddress } from "#features/sites/view.ts";
import type { Api, ItemOf } from "#server/api/root.ts";
import { Badge } from "#ui/badge.tsx";
import { EmptyState } from "#ui/empty-state.tsx";
import { TextLink } from "#ui/links.tsx";
import { type Column, Table } from "#ui/table.tsx";

type Suite = ItemOf<Api["suites"]["list"]>;

const columns: Column<Suite>[] = [
  {
    title: "Name",
    className: "font-medium",
    cell: ({ name, site }) => (site ? <TextLink href={`/suites/${name}`}>{name}</TextLink> : name),
  },
  {
    title: "Site",
    className: "text-muted",
    cell({ site, problem }) {
      if (!site) return "Built in";
      if (!problem) return <TextLink href={siteAddress(site.name)}>{site.name}</TextLink>;
      return (
        <span title={problem}>
          {site.name} <Badge tone="bad">Cannot run</Badge>
        </span>
      );
    },
  },
  { title: "Protocol", className: "text-muted", cell: ({ protocol }) => protocol },
  { title: "Tasks", className: "text-right", cell: ({ tasks }) => tasks.length },
  { title: "Step limit", className: "text-right", cell: ({ maxSteps }) => maxSteps },
];

export function SuiteTable({ suites }: { suites: readonly Suite[] }): ReactNode {
  if (suites.length > 0) return <Table name="Suites" columns={columns} rows={suites} />;
  return (
    <EmptyState title="No suites yet">
      A suite gives a site tasks to learn and to be scored on. Add one on the{" "}
      <TextLink href="/suites">Suites page</TextLink>.
    </EmptyState>
  );
}
