import { isFinished, type Status } from "@tandem/core/experiments";
import type { StageActivity } from "@tandem/db";
import { z } from "zod";
import { fractionDone, type PlannedRun, secondsLeft } from "./time-left.ts";

export const progressSchema = z.object({
  fraction: z.number().describe("From 0 to 1."),
  secondsLeft: z.number().nullable().describe("Null unless it runs and has shown its pace."),
  stage: z.string().nullable().describe("The title of the current stage."),
});
export type Progress = z.infer<typeof progressSchema>;

export function stageStatus(stage: StageActivity, experiment: Status): Status {
  if (stage.finished) return "succeeded";
  if (stage.failedJobs > 0 && experiment === "failed") return "failed";
  if (isFinished(experiment)) return "cancelled";
  return stage.runningJobs + stage.succeededJobs > 0 ? "running" : "queued";
}

export function progressOf(
  run: PlannedRun & { status: Status },
  stages: readonly StageActivity[],
): Progress {
  const { status } = run;
  if (status === "succeeded") return { fraction: 1, secondsLeft: null, stage: null };
  const fraction = fractionDone(run, stages);
  if (status !== "running") return { fraction, secondsLeft: null, stage: null };
  return {
    fraction,
    secondsLeft: secondsLeft(run, stages),
    stage: stages.find((stage) => !stage.finished)?.title ?? null,
  };
}
