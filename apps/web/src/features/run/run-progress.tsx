import { messageOf } from "@tandem/core/common";
import type { ReactNode } from "react";
import { pageApi } from "#server/page-api.ts";
import type { ExperimentView } from "#server/runs/experiment-view.ts";
import { ProgressBar } from "#ui/bars.tsx";
import { duration, percent } from "#ui/format.ts";

/** An estimate should not look exact. */
function roughly(seconds: number): string {
  return seconds < 90
    ? `${Math.max(5, Math.round(seconds / 5) * 5)} s`
    : duration(Math.round(seconds / 60) * 60);
}

export async function RunProgress({
  experiment,
}: {
  experiment: ExperimentView;
}): Promise<ReactNode> {
  const { api } = await pageApi();
  const { fraction, secondsLeft, stage } = experiment.progress;
  const trouble = await api.health.check().then(() => null, messageOf);
  const activity = experiment.status === "queued" ? "Waiting for its turn" : (stage ?? "Working");
  return (
    <div className="flex flex-col gap-1.5">
      <div className="flex justify-between gap-3">
        {trouble === null ? (
          <p className="font-medium">{activity}</p>
        ) : (
          <p className="text-warn">{trouble} This goes on by itself once that is mended.</p>
        )}
        <p className="whitespace-nowrap text-muted">
          {percent(fraction, 0)}
          {trouble === null && secondsLeft !== null && ` · about ${roughly(secondsLeft)} left`}
        </p>
      </div>
      <ProgressBar name="Progress" fraction={fraction} />
    </div>
  );
}
