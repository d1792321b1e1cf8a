import { setTimeout as sleep } from "node:timers/promises";
import { claimJob, endJob, isConnectionError, type JobEnd } from "@tandem/db";
import type { RunnerPool } from "../runner/pool.ts";
import { type Attempt, attemptJob, MAX_ATTEMPTS } from "./attempt.ts";
import { logToRuns } from "./log-to-runs.ts";
import type { Orchestra } from "./orchestra.ts";

const OUTAGE_PAUSE_MS = 1_000;

/** Runs one job in a runner process, again if it fails, and records how it ended. */
export async function runJob(
  orchestra: Orchestra,
  runners: RunnerPool,
  id: string,
  devices: string[] = [],
): Promise<void> {
  const { store, worker, stopping, jobEnds } = orchestra;
  while (!stopping.aborted) {
    const job = await claimJob(store.db, id, worker);
    if (!job) return;
    const { stageKey: stage, operation, attempts: attempt } = job;
    const logger = orchestra.logger.child({ job: id, stage, operation, attempt });
    const startedAt = performance.now();
    logger.info("Job started");
    const end = await decide(orchestra, { job: { ...job, devices }, runners, logger });
    await record(orchestra, id, end);
    logger.info({ status: end.status, ms: Math.round(performance.now() - startedAt) }, "Job ended");
    if (end.status !== "queued") return void jobEnds.emit(stage);
    // The reconciler sends it again, which spares the database a loop without a pause.
    if (!end.counts) return;
  }
}

async function decide(orchestra: Orchestra, attempt: Attempt): Promise<JobEnd> {
  const { worker, lastAttempt } = orchestra;
  const { job } = attempt;
  if (job.attempts > MAX_ATTEMPTS) {
    const error = `its worker died during the last of its ${MAX_ATTEMPTS} attempts. The machine may have too little memory for it.`;
    return { status: "failed", worker, error };
  }
  if (job.abandoned)
    await logToRuns(orchestra, job, "warning", "A job's worker was lost, so it is started again.");
  if (job.attempts < MAX_ATTEMPTS) return attemptJob(orchestra, attempt);

  // Last attempts take turns, so that a job that kills its worker does not fail those beside it.
  if (lastAttempt.isUnderWay) return { status: "queued", worker, counts: false };
  lastAttempt.isUnderWay = true;
  try {
    return await attemptJob(orchestra, attempt);
  } finally {
    lastAttempt.isUnderWay = false;
  }
}

/** Waits out an outage of the database, which would otherwise cost a finished job's result. */
async function record({ store, stopping }: Orchestra, id: string, end: JobEnd): Promise<void> {
  for (;;) {
    try {
      return await endJob(store.db, id, end);
    } catch (error) {
      if (stopping.aborted || !isConnectionError(error)) throw error;
      await sleep(OUTAGE_PAUSE_MS);
    }
  }
}
