import type { ReactNode } from "react";
import { shortId } from "#features/results/board-names.ts";
import type { Lineage } from "#server/runs/lineage.ts";
import { datasetAddress } from "#ui/address.ts";
import { counted, label, wholeNumber } from "#ui/format.ts";
import { TextLink } from "#ui/links.tsx";
import { type Column, Table } from "#ui/table.tsx";

type Ancestor = Lineage["models"][number]["ancestry"][number];
type Dataset = Lineage["datasets"][number];

function RunLink({ run }: Pick<Ancestor, "run">): ReactNode {
  if (!run) return "–";
  return <TextLink href={`/experiments/${run.id}`}>{run.name}</TextLink>;
}

function DatasetLink({ id, name }: Dataset): ReactNode {
  return <TextLink href={datasetAddress(id)}>{name ?? shortId(id)}</TextLink>;
}

/** Each model's line, from its newest stage back to its first weights, and the data that went in. */
export function LineageView({ models, datasets }: Lineage): ReactNode {
  const rows = models.flatMap(({ role, ancestry }) =>
    ancestry.map((ancestor, depth) => ({ ...ancestor, role, depth })),
  );
  const modelColumns: Column<(typeof rows)[number]>[] = [
    {
      title: "Model",
      cell: ({ role, depth, id }) => (
        <span title={id} className={depth === 0 ? "font-medium" : "pl-2 text-muted"}>
          {depth === 0 ? label(role) : "↳ from"}{" "}
          <span className="font-mono font-normal text-muted text-xs">{shortId(id)}</span>
        </span>
      ),
    },
    {
      title: "Made by",
      className: "min-w-72 whitespace-normal",
      cell: ({ title, operation, backend, settings: { seed: _, ...settings } }) => (
        <div className="py-1">
          {title ?? (operation ? label(operation) : `Registered, with the ${backend} backend`)}
          <p className="text-muted text-xs">
            {Object.entries(settings)
              .map(([name, value]) => `${label(name).toLowerCase()} ${value}`)
              .join(" · ")}
          </p>
        </div>
      ),
    },
    { title: "Seed", className: "text-right", cell: ({ settings }) => settings.seed },
    {
      title: "Trained on",
      cell({ dataset: id, split }) {
        const dataset = datasets.find((each) => each.id === id);
        return (
          dataset && (
            <>
              <DatasetLink {...dataset} /> <span className="text-muted">{split}</span>
            </>
          )
        );
      },
    },
    { title: "Run", className: "max-w-48 truncate text-muted", cell: RunLink },
  ];
  const datasetColumns: Column<Dataset>[] = [
    { title: "Dataset", cell: DatasetLink },
    {
      title: "Origin",
      cell: ({ origin, tasks }) =>
        tasks ? `${origin}, on ${counted(tasks, "live task")}` : origin,
    },
    { title: "Made by", cell: ({ title }) => title },
    { title: "Steps", className: "text-right", cell: ({ steps }) => wholeNumber(steps) },
    { title: "Run", className: "max-w-48 truncate text-muted", cell: RunLink },
  ];
  return (
    <>
      <Table stacked name="Models" columns={modelColumns} rows={rows} />
      {datasets.length > 0 && (
        <Table stacked name="Data" columns={datasetColumns} rows={datasets} />
      )}
    </>
  );
}
