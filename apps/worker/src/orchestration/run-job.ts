import { setTimeout as sleep } from "node:timers/promises";
import { endJob, isConnectionError, type JobEnd } from "@tandem/db";
import { attemptJob, type JobAttempt, MAX_ATTEMPTS } from "./attempt.ts";
import type { SchedulerContext } from "./context.ts";
import { logToRuns } from "./log-to-runs.ts";

const OUTAGE_PAUSE_MS = 1_000;

/** Runs a claimed job in a runner process, and records how it ended. */
export async function runJob(
  scheduler: SchedulerContext,
  attempt: Omit<JobAttempt, "logger">,
): Promise<JobEnd> {
  const { id, stageKey: stage, operation, attempts } = attempt.job;
  const logger = scheduler.logger.child({ job: id, stage, operation, attempt: attempts });
  const startedAt = performance.now();
  logger.info("Job started");
  const end = await decide(scheduler, { ...attempt, logger });
  await record(scheduler, id, end);
  logger.info({ status: end.status, ms: Math.round(performance.now() - startedAt) }, "Job ended");
  if (end.status !== "queued") scheduler.stageWatch.wake(({ key }) => key === stage);
  return end;
}

async function decide(scheduler: SchedulerContext, attempt: JobAttempt): Promise<JobEnd> {
  const { worker, lastAttempt } = scheduler;
  const { job } = attempt;
  if (job.attempts > MAX_ATTEMPTS) {
    const error = `its worker died during the last of its ${MAX_ATTEMPTS} attempts. The machine may have too little memory for it.`;
    return { status: "failed", worker, error };
  }
  if (job.abandoned)
    await logToRuns(scheduler, job, "warning", "A job's worker was lost, so it is started again.");
  if (job.attempts < MAX_ATTEMPTS) return attemptJob(scheduler, attempt);

  // Last attempts take turns, so that a job that kills its worker does not fail those beside it.
  if (lastAttempt.isUnderWay) return { status: "queued", worker, counts: false };
  lastAttempt.isUnderWay = true;
  try {
    return await attemptJob(scheduler, attempt);
  } finally {
    lastAttempt.isUnderWay = false;
  }
}

/** Waits out an outage of the database, which would otherwise cost a finished job's result. */
async function record(
  { store, stopping }: SchedulerContext,
  id: string,
  end: JobEnd,
): Promise<void> {
  for (;;) {
    try {
      return await endJob(store.db, id, end);
    } catch (error) {
      if (stopping.aborted || !isConnectionError(error)) throw error;
      await sleep(OUTAGE_PAUSE_MS);
    }
  }
}
