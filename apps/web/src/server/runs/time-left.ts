import { groupBy, sum } from "@tandem/core/common";
import type { OperationName } from "@tandem/core/experiments";
import type { Experiment, StageActivity, TimeSpan } from "@tandem/db";

export type PlannedRun = Pick<Experiment, "stageCount" | "plannedStages">;

/** Less work than this says more about starting up than about the pace. */
const LEAST_SECONDS = 5;
const LEAST_STAGES = 0.05;

/** How long an operation is taken to last beside others, which count 1, until the run has shown it. */
const usualLengths = new Map<string, number>([
  ["initialise", 0],
  ["consult", 0],
  ["score", 0.1],
  ["explore", 4],
  ["rollout", 2],
] satisfies [OperationName, number][]);

const lengthOf = (operation: string): number => usualLengths.get(operation) ?? 1;

export function stageFraction(stage: StageActivity): number {
  return stage.finished ? 1 : stage.jobProgress;
}

const workOf = (stages: readonly StageActivity[]): number =>
  sum(stages.map((stage) => lengthOf(stage.operation) * stageFraction(stage)));

/** The share of a run that is done, with each stage counted by its operation's usual length. */
export function fractionDone(run: PlannedRun, stages: readonly StageActivity[]): number {
  const planned = Object.entries(run.plannedStages);
  if (planned.length === 0)
    return Math.min(1, sum(stages.map(stageFraction)) / Math.max(1, run.stageCount));
  const whole = sum(planned.map(([operation, count]) => count * lengthOf(operation)));
  return whole > 0 ? Math.min(1, workOf(stages) / whole) : 0;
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

const secondsOf = (stages: readonly StageActivity[]): number =>
  busySeconds(stages.flatMap(({ spans }) => spans));

/** Seconds for each unit of work. Undefined until these stages have shown it. */
function paceOf(stages: readonly StageActivity[], work: number): number | undefined {
  const seconds = secondsOf(stages);
  return seconds >= LEAST_SECONDS && work >= LEAST_STAGES ? seconds / work : undefined;
}

/**
 * A stage under way goes on at its own pace, and one still to come at that of the run's latest stages
 * of its operation. Null until the run has shown any pace.
 */
export function secondsLeft(run: PlannedRun, stages: readonly StageActivity[]): number | null {
  const own = stages.filter(({ reused, operation }) => !reused && lengthOf(operation) > 0);
  const unitPace = paceOf(own, workOf(own));
  if (unitPace === undefined) return null;
  const byOperation = groupBy(own, ({ operation }) => operation);
  const expected = (operation: string): number => {
    // The latest, since rounds grow with their data and the machine's load changes.
    const alike = byOperation.get(operation)?.slice(-2) ?? [];
    return paceOf(alike, sum(alike.map(stageFraction))) ?? unitPace * lengthOf(operation);
  };
  const leftOf = (stage: StageActivity): number =>
    (1 - stage.jobProgress) * (paceOf([stage], stage.jobProgress) ?? expected(stage.operation));

  const unfinished = own.filter(({ finished }) => !finished);
  const running = unfinished.filter(({ runningJobs }) => runningJobs > 0);
  const waiting = unfinished.filter(({ runningJobs }) => runningJobs === 0);
  const reached = groupBy(stages, ({ operation }) => operation);
  const ahead = Object.entries(run.plannedStages).map(([operation, count]) => ({
    count: Math.max(0, count - (reached.get(operation)?.length ?? 0)),
    seconds: expected(operation),
  }));
  const unplanned = run.stageCount - stages.length - sum(ahead.map(({ count }) => count));
  const later =
    sum(waiting.map(leftOf)) +
    sum(ahead.map(({ count, seconds }) => count * seconds)) +
    Math.max(0, unplanned) * unitPace;
  // Operations are taken to overlap as much as they have so far, as training does with exploring.
  const overlap = secondsOf(own) / sum([...byOperation.values()].map(secondsOf));
  return Math.round(Math.max(0, ...running.map(leftOf)) + overlap * later);
}
