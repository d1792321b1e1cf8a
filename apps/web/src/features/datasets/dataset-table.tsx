import type { ReactNode } from "react";
import { VersionLinks } from "#features/names/version-links.tsx";
import type { Api, ItemOf } from "#server/api/root.ts";
import { datasetAddress, nameOrId } from "#ui/address.ts";
import { Badge } from "#ui/badge.tsx";
import { counted, wholeNumber } from "#ui/format.ts";
import { NameLink } from "#ui/links.tsx";
import { type Column, Table } from "#ui/table.tsx";

type Dataset = ItemOf<Api["datasets"]["list"]>;

const columns: Column<Dataset>[] = [
  {
    title: "Name",
    cell: ({ id, name, warnings }) => (
      <div className="flex items-center gap-2">
        <NameLink
          href={datasetAddress(nameOrId({ id, name }))}
          title={name}
          className="max-w-48 truncate"
        >
          {name}
        </NameLink>
        {warnings.length > 0 && <Badge tone="warn">{counted(warnings.length, "warning")}</Badge>}
      </div>
    ),
  },
  { title: "From", className: "text-muted", cell: ({ origin }) => origin },
  {
    title: "Splits",
    className: "max-w-40 truncate text-muted",
    cell: ({ splits }) => splits.join(", "),
  },
  { title: "Episodes", className: "text-right", cell: ({ episodes }) => wholeNumber(episodes) },
  { title: "Steps", className: "text-right", cell: ({ steps }) => wholeNumber(steps) },
  {
    title: "Earlier versions",
    className: "max-w-40 truncate",
    cell: ({ versions }) => <VersionLinks versions={versions} addressOf={datasetAddress} />,
  },
];

export function DatasetTable({ datasets }: { datasets: Dataset[] }): ReactNode {
  return <Table name="Datasets" columns={columns} rows={datasets} keyOf={({ name }) => name} />;
}
