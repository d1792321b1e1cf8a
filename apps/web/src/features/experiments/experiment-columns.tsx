import type { ReactNode } from "react";
import { metricName, metricValue } from "#features/results/metric-names.ts";
import type { ExperimentView } from "#server/runs/experiment-view.ts";
import { ProgressBar } from "#ui/bars.tsx";
import { duration, percent } from "#ui/format.ts";
import { NameLink } from "#ui/links.tsx";
import { dateColumn, textColumn } from "#ui/list/common-columns.tsx";
import type { ListColumn } from "#ui/list/list-column.ts";
import { RunCheckbox } from "./run-selection.tsx";
import { StatusBadge } from "./status.tsx";
import { TagLink } from "./tag-link.tsx";

function outcome({ name, status, progress, metrics, error, settings }: ExperimentView): ReactNode {
  if (status === "running") {
    return (
      <div className="flex w-36 items-center gap-2 whitespace-nowrap text-muted">
        <ProgressBar name={`Progress of ${name}`} fraction={progress.fraction} />
        {percent(progress.fraction, 0)}
      </div>
    );
  }
  if (error)
    return (
      <p className="max-w-44 truncate text-muted" title={error}>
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
        <span className="text-muted text-xs">{metricName(headline[0]).toLowerCase()}</span>
      </>
    )
  );
}

/** A run has its `agent` only once it has succeeded. */
const agentOf = ({ agent, settings }: ExperimentView): string | null =>
  agent ?? (typeof settings.agent === "string" ? settings.agent : null);

export const experimentColumns: ListColumn<ExperimentView>[] = [
  {
    key: "name",
    title: "Name",
    shown: "always",
    cell: ({ id, name, runTags, note }) => (
      <div className="flex items-center gap-3 py-1">
        <RunCheckbox id={id} name={name} />
        <div className="flex min-w-0 flex-wrap items-center gap-x-1.5 gap-y-0.5 sm:max-w-64">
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
  { key: "status", title: "Status", cell: (run) => <StatusBadge {...run} /> },
  {
    key: "recipe",
    title: "Recipe",
    cell: ({ recipe, settings }) => (settings.sweep ? `${recipe} sweep` : recipe),
  },
  textColumn("agent", "Agent", agentOf),
  textColumn("target", "Suite or dataset", ({ target }) => target),
  { key: "result", title: "Result", quantity: true, cell: outcome },
  {
    key: "seconds",
    title: "Took",
    quantity: true,
    shown: "on request",
    className: "text-muted",
    cell: ({ seconds }) => seconds !== null && duration(seconds),
  },
  textColumn("submittedBy", "Sent by", ({ submittedBy }) => submittedBy),
  dateColumn("Launched", ({ createdAt }) => createdAt),
];
