import { sum } from "@tandem/core/common";
import { isFinished, type Status } from "@tandem/core/experiments";
import type { Experiment, StageActivity, TimeSpan } from "@tandem/db";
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
/** How many other stages an exploration is worth, until the run has shown both. */
const EXPLORING_COST = 4;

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
export function busySeconds(spans: readonly TimeSpan[]): number {
  let total = 0;
  let reached = 0;
  for (const [from, to] of spans.toSorted(([a], [b]) => a - b)) {
    total += Math.max(0, to - Math.max(from, reached));
    reached = Math.max(reached, to);
  }
  return total;
}

type Run = Pick<Experiment, "status" | "stageCount" | "explorationCount">;

const workOf = (stages: readonly StageActivity[]): number => sum(stages.map(stageFraction));

/** Seconds a stage, over those that the run worked on itself. Undefined until they have shown it. */
function paceOf(stages: readonly StageActivity[]): number | undefined {
  // Making an untrained model takes no time to speak of.
  const own = stages.filter(({ reused, operation }) => !reused && operation !== "initialise");
  const seconds = busySeconds(own.flatMap(({ spans }) => spans));
  return seconds >= LEAST_SECONDS && workOf(own) >= LEAST_STAGES
    ? seconds / workOf(own)
    : undefined;
}

/** Exploring takes much longer than other stages do, so each kind goes on at its own pace. */
function secondsLeft(run: Run, stages: readonly StageActivity[], left: number): number | null {
  const exploring = stages.filter(({ operation }) => operation === "explore");
  const toExplore = Math.min(left, Math.max(0, run.explorationCount - workOf(exploring)));
  const explorePace = paceOf(exploring);
  const otherPace =
    paceOf(stages.filter((stage) => !exploring.includes(stage))) ??
    (explorePace && explorePace / EXPLORING_COST);
  if (otherPace === undefined) return null;
  const eachExploration = explorePace ?? otherPace * EXPLORING_COST;
  return Math.round(toExplore * eachExploration + (left - toExplore) * otherPace);
}

export function progressOf(run: Run, stages: readonly StageActivity[]): Progress {
  const { status, stageCount } = run;
  if (status === "succeeded") return { fraction: 1, secondsLeft: null, stage: null };
  const done = Math.min(stageCount, workOf(stages));
  const fraction = done / Math.max(1, stageCount);
  if (status !== "running") return { fraction, secondsLeft: null, stage: null };
  return {
    fraction,
    secondsLeft: secondsLeft(run, stages, stageCount - done),
    stage: stages.find((stage) => !stage.finished)?.title ?? null,
  };
}
