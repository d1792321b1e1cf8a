import Link from "next/link";
import type { ReactNode } from "react";
import { StatusIcon } from "#features/experiments/status.tsx";
import type { Api, ItemOf } from "#server/api/root.ts";
import type { ExperimentView } from "#server/runs/experiment-view.ts";
import { withQuery } from "#ui/address.ts";
import { counted, duration, percent } from "#ui/format.ts";

type Stage = ItemOf<Api["stages"]["list"]>;

function note({ status, reused, fraction, seconds }: Stage): string {
  if (reused) return "reused";
  if (status === "running") return percent(fraction, 0);
  return status === "succeeded" ? duration(seconds) : status;
}

export function StageList({
  experiment,
  stages,
}: {
  experiment: ExperimentView;
  stages: Stage[];
}): ReactNode {
  const ahead = experiment.stageCount - stages.length;
  return (
    <ol className="card py-1">
      {stages.map((stage) => (
        <li key={stage.key + stage.title} className="flex h-7 items-center gap-2 px-3">
          <StatusIcon status={stage.status} />
          <span className="flex-1 truncate" title={stage.title}>
            {stage.episodeCount === 0 ? (
              stage.title
            ) : (
              <Link
                className="link"
                prefetch={false}
                href={withQuery(`/experiments/${experiment.id}/episodes`, { stage: stage.key })}
              >
                {stage.title}
              </Link>
            )}
          </span>
          <span className="text-muted text-xs">{note(stage)}</span>
        </li>
      ))}
      {ahead > 0 && (
        <li className="flex h-7 items-center gap-2 px-3 text-muted">
          <StatusIcon status="queued" />
          {counted(ahead, "stage")} not yet reached
        </li>
      )}
    </ol>
  );
}
