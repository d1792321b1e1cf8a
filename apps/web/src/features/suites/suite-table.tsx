import type { ReactNode } from "react";
import { siteAddress } from "#features/sites/view.ts";
import type { Api, ItemOf } from "#server/api/root.ts";
import { Badge } from "#ui/badge.tsx";
import { EmptyState } from "#ui/empty-state.tsx";
import { TextLink } from "#ui/links.tsx";
import { countColumn, dateColumn, textColumn } from "#ui/list/common-columns.tsx";
import type { ListColumn } from "#ui/list/list-column.ts";
import { aligned, type ListPlace, WholeList } from "#ui/list/list-table.tsx";
import { Table } from "#ui/table.tsx";

type Suite = ItemOf<Api["suites"]["list"]>;

const columns: ListColumn<Suite>[] = [
  {
    key: "name",
    title: "Name",
    shown: "always",
    value: ({ name }) => name,
    className: "font-medium",
    cell: ({ name, site }) => (site ? <TextLink href={`/suites/${name}`}>{name}</TextLink> : name),
  },
  {
    key: "site",
    title: "Site",
    value: ({ site }) => site?.name,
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
  textColumn("protocol", "Protocol", ({ protocol }) => protocol),
  countColumn("tasks", "Tasks", ({ tasks }) => tasks.length),
  countColumn("maxSteps", "Step limit", ({ maxSteps }) => maxSteps),
  textColumn("addedBy", "Added by", ({ addedBy }) => addedBy),
  dateColumn("Added", ({ versions }) => versions[0]?.createdAt),
];

/** Without a `place`, it is a plain table within another page. */
export function SuiteTable({
  suites,
  place,
}: {
  suites: readonly Suite[];
  place?: ListPlace;
}): ReactNode {
  const table = { name: "Suites", rows: suites, keyOf: ({ name }: Suite) => name };
  if (suites.length > 0) {
    return place ? (
      <WholeList {...table} {...place} searches="suites" columns={columns} />
    ) : (
      <Table {...table} stacked columns={columns.map(aligned)} />
    );
  }
  return (
    <EmptyState title="No suites yet">
      A suite gives a site tasks to learn and to be scored on. Add one on the{" "}
      <TextLink href="/suites">Suites page</TextLink>.
    </EmptyState>
  );
}
