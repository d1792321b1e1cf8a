import {
  addLog,
  claimJob,
  endJob,
  type Job,
  type JobEnd,
  type LogLevel,
  listWaitingExperimentIds,
  reportJobProgress,
} from "@tandem/db";
import type { Assignment } from "../runner/messages.ts";
import type { RunnerPool } from "../runner/pool.ts";
import type { Orchestra } from "./orchestra.ts";

/** Attempts are counted as they start, so a job that kills its worker also runs out of them. */
const MAX_ATTEMPTS = 3;
const PROGRESS_MS = 1_000;

/** Runs one job in a runner process, and records how it ended. */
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
    const end = await attempt(orchestra, runners, { ...job, devices });
    if (!end) continue;
    await endJob(store.db, id, end);
    jobEnds.emit(job.stageKey);
    return;
  }
}

/** Nothing, when it failed and is to be tried again. */
async function attempt(
  { store, logger, stopping }: Orchestra,
  runners: RunnerPool,
  job: Job & Assignment,
): Promise<JobEnd | undefined> {
  if (job.attempts > MAX_ATTEMPTS) {
    return {
      status: "failed",
      error: `its worker died each of the ${MAX_ATTEMPTS} times that it ran this job.`,
    };
  }
  const onError = (error: unknown): void =>
    logger.error({ err: error, job: job.id }, "Cannot report on a job");
  const log = async (level: LogLevel, message: string): Promise<void> => {
    for (const experimentId of await listWaitingExperimentIds(store.db, job.stageKey)) {
      await addLog(store.db, experimentId, level, message);
    }
  };

  const unwanted = new AbortController();
  let progress = 0;
  const reporting = setInterval(() => {
    reportJobProgress(store.db, job.id, progress).then((open) => open || unwanted.abort(), onError);
  }, PROGRESS_MS);
  const outcome = await runners
    .run(job, unwanted.signal, {
      onProgress: (fraction) => {
        progress = fraction;
      },
      onLog: (level, message) => void log(level, message).catch(onError),
    })
    .finally(() => clearInterval(reporting));

  if (outcome.kind === "done") return { status: "succeeded", output: outcome.output };
  if (stopping.aborted || unwanted.signal.aborted) return { status: "interrupted" };
  logger.warn(
    { job: job.id, attempt: job.attempts, error: outcome.stack ?? outcome.message },
    "A job failed",
  );
  if (!outcome.retry || job.attempts === MAX_ATTEMPTS)
    return { status: "failed", error: outcome.message };
  await log("warning", `A job failed and is tried again: ${outcome.message}`);
  return undefined;
}
