import type { ReactNode } from "react";
import { VersionLinks } from "#features/names/version-links.tsx";
import type { Api, ItemOf } from "#server/api/root.ts";
import { datasetAddress, nameOrId } from "#ui/address.ts";
import { Badge } from "#ui/badge.tsx";
import { counted } from "#ui/format.ts";
import { NameLink } from "#ui/links.tsx";
import { countColumn, dateColumn, textColumn } from "#ui/list/common-columns.tsx";
import type { ListColumn } from "#ui/list/list-column.ts";
import { type ListPlace, WholeList } from "#ui/list/list-table.tsx";

type Dataset = ItemOf<Api["datasets"]["list"]>;

const columns: ListColumn<Dataset>[] = [
  {
    key: "name",
    title: "Name",
    shown: "always",
    className: "wrap-anywhere min-w-40 whitespace-normal py-1.5",
    value: ({ name }) => name,
    cell: ({ id, name, warnings }) => (
      <div className="flex flex-wrap items-center gap-x-2">
        <NameLink href={datasetAddress(nameOrId({ id, name }))}>{name}</NameLink>
        {warnings.length > 0 && <Badge tone="warn">{counted(warnings.length, "warning")}</Badge>}
      </div>
    ),
  },
  textColumn("origin", "From", ({ origin }) => origin),
  {
    ...textColumn("splits", "Splits", ({ splits }: Dataset) => splits.join(", ")),
    shown: "on request",
  },
  countColumn("episodes", "Episodes", ({ episodes }) => episodes),
  countColumn("steps", "Steps", ({ steps }) => steps),
  dateColumn("Added", ({ versions }) => versions[0]?.createdAt),
  {
    key: "versions",
    title: "Earlier versions",
    className: "max-w-40 truncate",
    cell: ({ versions }) => <VersionLinks versions={versions} addressOf={datasetAddress} />,
  },
];

export function DatasetTable({
  datasets,
  ...place
}: ListPlace & { datasets: Dataset[] }): ReactNode {
  return (
    <WholeList
      {...place}
      name="Datasets"
      searches="datasets"
      columns={columns}
      rows={datasets}
      keyOf={({ name }) => name}
    />
  );
}
