import type { ReactNode } from "react";
import { metricName, metricValue } from "#features/results/metric-names.ts";
import type { ExperimentView } from "#server/runs/experiment-view.ts";
import { ProgressBar } from "#ui/bars.tsx";
import { duration, percent } from "#ui/format.ts";
import { NameLink } from "#ui/links.tsx";
import { Moment } from "#ui/moment.tsx";
import { type Column, Table } from "#ui/table.tsx";
import { RunCheckbox } from "./run-selection.tsx";
import { StatusBadge } from "./status.tsx";
import { TagLink } from "./tag-link.tsx";

function outcome({ name, status, progress, metrics, error, settings }: ExperimentView): ReactNode {
  if (status === "running") {
    return (
      <div className="flex w-52 items-center gap-2 text-muted">
        <ProgressBar name={`Progress of ${name}`} fraction={progress.fraction} />
        {percent(progress.fraction, 0)}
      </div>
    );
  }
  if (error)
    return (
      <p className="max-w-64 truncate text-muted" title={error}>
        {error}
      </p>
    );
  // A sweep's own metrics are only those of its first variant.
  if (settings.sweep) return null;
  const [headline] = Object.entries(metrics);
  return (
    headline && (
      <>
        <span className="font-medium">{metricValue(...headline)}</span>{" "}
        <span className="text-muted">{metricName(headline[0]).toLowerCase()}</span>
      </>
    )
  );
}

const columns: Column<ExperimentView>[] = [
  {
    title: "Name",
    cell: ({ id, name, runTags, note }) => (
      <div className="flex items-center gap-3 py-1">
        <RunCheckbox id={id} name={name} />
        <div className="flex max-w-96 flex-wrap items-center gap-x-1.5 gap-y-0.5 max-md:w-56">
          <NameLink href={`/experiments/${id}`} className="max-w-full truncate leading-6">
            {name}
          </NameLink>
          {runTags.map((tag) => (
            <TagLink key={tag} tag={tag} />
          ))}
          {note && (
            <p title={note} className="w-full truncate text-muted text-xs">
              {note}
            </p>
          )}
        </div>
      </div>
    ),
  },
  { title: "Status", cell: ({ status }) => <StatusBadge status={status} /> },
  {
    title: "Recipe",
    cell: ({ recipe, settings }) => (settings.sweep ? `${recipe} sweep` : recipe),
  },
  { title: "Result", cell: outcome },
  {
    title: "Took",
    className: "text-right text-muted",
    cell: ({ seconds }) => seconds !== null && duration(seconds),
  },
  {
    title: "By",
    className: "max-w-40 truncate text-muted",
    cell: ({ submittedBy }) => submittedBy,
  },
  {
    title: "Launched",
    className: "text-right text-muted",
    cell: ({ createdAt }) => <Moment at={createdAt} />,
  },
];

export function ExperimentTable({ experiments }: { experiments: ExperimentView[] }): ReactNode {
  return <Table name="Experiments" columns={columns} rows={experiments} keyOf={({ id }) => id} />;
}
