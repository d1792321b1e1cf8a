import type { ReactNode } from "react";
import { StatusBadge } from "#features/experiments/status.tsx";
import { metricName, metricValue } from "#features/results/metric-names.ts";
import type { Api } from "#server/api/root.ts";
import type { ExperimentView } from "#server/runs/experiment-view.ts";
import { ProgressBar } from "#ui/bars.tsx";
import { percent } from "#ui/format.ts";
import { Moment } from "#ui/moment.tsx";
import type { HomeItem } from "./home-list.tsx";

const MOST_RUNNING = 8;
const MOST_FINISHED = 5;
const RUNS_SEARCHED = 30;

const linkTo = ({ id, name }: ExperimentView): HomeItem => ({
  href: `/experiments/${id}`,
  title: name,
});

function Progress({ name, status, progress: { fraction } }: ExperimentView): ReactNode {
  if (status !== "running") return <StatusBadge status={status} />;
  return (
    <div className="flex w-32 items-center gap-2 text-muted">
      <ProgressBar name={`Progress of ${name}`} fraction={fraction} />
      {percent(fraction, 0)}
    </div>
  );
}

/** The team's runs and tasks that are under way, and the runs that wait their turn. */
export async function runningIn(api: Api): Promise<HomeItem[]> {
  const limit = MOST_RUNNING;
  const [running, queued, tasks] = await Promise.all([
    api.experiments.list({ status: "running", limit }),
    api.experiments.list({ status: "queued", limit }),
    api.tasks.list({ status: "running", limit }),
  ]);
  // A run may have started between the two lists.
  const runs = new Map([...running.items, ...queued.items].map((run) => [run.id, run]));
  return [
    ...[...runs.values()].map((run) => ({
      ...linkTo(run),
      detail: [run.submittedBy, run.progress.stage ?? run.recipe].join(" · "),
      aside: <Progress {...run} />,
    })),
    ...tasks.items.map(({ id, instruction, agent, submittedBy }) => ({
      href: `/playground/${id}`,
      title: instruction,
      detail: `${submittedBy} · A task for ${agent}`,
      aside: <StatusBadge status="running" />,
    })),
  ].slice(0, limit);
}

export async function finishedIn(api: Api): Promise<HomeItem[]> {
  const { items } = await api.experiments.list({ status: "succeeded", limit: RUNS_SEARCHED });
  // Imports and connection tests are runs too, with nothing to tell here.
  const made = items.filter(({ agent, metrics }) => agent || Object.keys(metrics).length > 0);
  return made.slice(0, MOST_FINISHED).map((run) => {
    // A sweep's own metrics are only those of its first variant.
    const [headline] = run.settings.sweep ? [] : Object.entries(run.metrics);
    return {
      ...linkTo(run),
      detail: (
        <>
          {run.submittedBy} · {run.recipe} · <Moment at={run.finishedAt ?? run.createdAt} />
        </>
      ),
      aside: headline && (
        <div className="text-right">
          <p className="font-medium">{metricValue(...headline)}</p>
          <p className="text-muted text-xs">{metricName(headline[0]).toLowerCase()}</p>
        </div>
      ),
    };
  });
}
