import type { ReactNode } from "react";
import { AssetActions } from "#features/assets/asset-actions.tsx";
import type { ModelView } from "#server/models/model-view.ts";
import { label } from "#ui/format.ts";
import { Moment } from "#ui/moment.tsx";
import { type Column, Table } from "#ui/table.tsx";

type Row = ModelView & { superseded?: boolean; hasOthers: boolean; archived: boolean };

const columns: Column<Row>[] = [
  { title: "Name", className: "max-w-48 truncate font-medium", cell: ({ name }) => name },
  {
    title: "Version",
    className: "text-muted",
    cell: ({ id, superseded }) =>
      superseded ? (
        <>
          Earlier:{" "}
          <code className="inline-block max-w-24 select-all truncate align-bottom">{id}</code>
        </>
      ) : (
        "Current"
      ),
  },
  { title: "Role", cell: ({ role }) => label(role) },
  {
    title: "Base",
    className: "max-w-64 truncate",
    cell: ({ vlm }) => <span title={vlm?.base}>{vlm?.base}</span>,
  },
  { title: "Dialect", className: "text-muted", cell: ({ vlm }) => vlm?.dialect },
  { title: "Runs on", className: "text-muted", cell: ({ vlm }) => (vlm?.gpus ? "GPU" : "CPU") },
  {
    title: "Adapter",
    cell: ({ id, vlm }) =>
      vlm?.rank ? (
        <a download href={`/api/v1/models/${id}/adapter`} className="link">
          Rank {vlm.rank}
        </a>
      ) : (
        <span className="text-muted">None</span>
      ),
  },
  {
    title: "Registered",
    className: "text-muted",
    cell: ({ createdAt }) => <Moment at={createdAt} />,
  },
  {
    title: "Change",
    cell: ({ id, name, archived, hasOthers }) =>
      name && (
        <AssetActions
          inRow
          kind="model"
          {...{ name, archived }}
          version={hasOthers ? id : undefined}
        />
      ),
  },
];

export function ModelTable({
  models,
  mayChange,
}: {
  models: readonly Row[];
  mayChange: boolean;
}): ReactNode {
  return (
    <Table
      name="Models"
      columns={mayChange ? columns : columns.slice(0, -1)}
      rows={models}
      keyOf={({ id }) => id}
    />
  );
}
