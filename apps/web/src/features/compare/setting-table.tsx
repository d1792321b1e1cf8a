import type { ReactNode } from "react";
import { toText } from "#features/launch/draft.ts";
import type { RunComparison } from "#server/runs/run-comparison.ts";
import { type Column, Table } from "#ui/table.tsx";
import { runName } from "./run-mark.tsx";

type Setting = RunComparison["settings"][number];

/** A value that is the baseline's too is greyed. */
export function SettingTable({ runs, settings }: RunComparison): ReactNode {
  if (settings.length === 0) {
    return (
      <p className="card px-3 py-2 text-muted">None: the runs have the same settings and inputs.</p>
    );
  }
  const columns: Column<Setting>[] = [
    {
      title: "Setting",
      className: "w-56",
      cell: ({ path }) => <code className="text-xs">{path}</code>,
    },
    ...runs.map(({ experiment }, index) => ({
      title: runName(experiment.name, index),
      className: "max-w-72 truncate",
      cell({ values }: Setting): ReactNode {
        const text = toText(values[index]);
        const changed = index > 0 && text !== toText(values[0]);
        return (
          <span title={text} className={changed ? "font-medium" : "text-muted"}>
            {text || "–"}
          </span>
        );
      },
    })),
  ];
  return <Table stacked name="Settings that differ" columns={columns} rows={settings} />;
}
