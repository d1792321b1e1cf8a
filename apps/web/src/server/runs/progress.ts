import { sum } from "@tandem/core/common";
import { isFinished, type Status } from "@tandem/core/lab";
import type { Experiment, Span, StageActivity } from "@tandem/db";
import { z } from "zod";

export const progressSchema = z.object({
  fraction: z.number().describe("From 0 to 1."),
  secondsLeft: z.number().nullable().describe("Null unless it runs and has shown its pace."),
  stage: z.string().nullable().describe("The title of the current stage."),
});
export type Progress = z.infer<typeof progressSchema>;

/** Less work than this says more about starting up than about the pace. */
const LEAST_SECONDS = 5;
const LEAST_STAGES = 0.05;

export function stageFraction(stage: StageActivity): number {
  return stage.finished ? 1 : stage.jobProgress;
}

export function stageStatus(stage: StageActivity, experiment: Status): Status {
  if (stage.finished) return "succeeded";
  if (stage.failedJobs > 0 && experiment === "failed") return "failed";
  if (isFinished(experiment)) return "cancelled";
  return stage.runningJobs + stage.succeededJobs > 0 ? "running" : "queued";
}

/** The time during which at least one job was at work. Waits and pauses are not in it. */
export function busySeconds(spans: readonly Span[]): number {
  let total = 0;
  let reached = 0;
  for (const [from, to] of spans.toSorted(([a], [b]) => a - b)) {
    total += Math.max(0, to - Math.max(from, reached));
    reached = Math.max(reached, to);
  }
  return total;
}

export function progressOf(
  { status, stageCount }: Pick<Experiment, "status" | "stageCount">,
  stages: readonly StageActivity[],
): Progress {
  if (status === "succeeded") return { fraction: 1, secondsLeft: null, stage: null };
  const done = Math.min(stageCount, sum(stages.map(stageFraction)));
  const fraction = done / Math.max(1, stageCount);
  if (status !== "running") return { fraction, secondsLeft: null, stage: null };

  const own = stages.filter((stage) => !stage.reused);
  const worked = sum(own.map(stageFraction));
  const seconds = busySeconds(own.flatMap((stage) => stage.spans));
  const paceIsKnown = seconds >= LEAST_SECONDS && worked >= LEAST_STAGES;
  return {
    fraction,
    secondsLeft: paceIsKnown ? Math.round(((stageCount - done) * seconds) / worked) : null,
    stage: stages.find((stage) => !stage.finished)?.title ?? null,
  };
}
