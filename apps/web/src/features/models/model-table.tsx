import type { ReactNode } from "react";
import { AssetActions } from "#features/assets/asset-actions.tsx";
import type { ModelView } from "#server/models/model-view.ts";
import { label } from "#ui/format.ts";
import { dateColumn, textColumn } from "#ui/list/common-columns.tsx";
import type { ListColumn } from "#ui/list/list-column.ts";
import { type ListPlace, WholeList } from "#ui/list/list-table.tsx";

type Row = ModelView & { superseded?: boolean; hasOthers: boolean; archived: boolean };

const columns: ListColumn<Row>[] = [
  {
    key: "name",
    title: "Name",
    shown: "always",
    value: ({ name }) => name,
    className: "max-w-48 truncate font-medium",
    cell: ({ name }) => name,
  },
  {
    key: "version",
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
  textColumn("role", "Role", ({ role }) => label(role)),
  textColumn("base", "Base", ({ vlm }) => vlm?.base),
  textColumn("dialect", "Dialect", ({ vlm }) => vlm?.dialect),
  textColumn("device", "Runs on", ({ vlm }) => (vlm?.gpus ? "GPU" : "CPU")),
  {
    key: "adapter",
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
  dateColumn("Registered", ({ createdAt }) => createdAt),
  {
    key: "change",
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
  ...place
}: ListPlace & {
  models: readonly Row[];
  mayChange: boolean;
}): ReactNode {
  return (
    <WholeList
      {...place}
      searches="models"
      name="Models"
      columns={mayChange ? columns : columns.slice(0, -1)}
      rows={models}
      keyOf={({ id }) => id}
    />
  );
}
