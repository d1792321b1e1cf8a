import { type ClaimedJob, type JobEnd, reportJobProgress } from "@tandem/db";
import type { Logger } from "pino";
import type { Outcome } from "../runner/messages.ts";
import type { RunnerPool } from "../runner/pool.ts";
import { logToRuns } from "./log-to-runs.ts";
import type { Orchestra } from "./orchestra.ts";
import type { Watched } from "./vitals.ts";

/** Attempts are counted as they start, so a job that kills its worker also runs out of them. */
export const MAX_ATTEMPTS = 3;
/** A job is ended after this many times the silence that makes it count as stuck. */
const HUNG_STALLS = 5;

export interface Attempt {
  job: ClaimedJob & { devices: string[] };
  runners: RunnerPool;
  logger: Logger;
}

/** Runs a claimed job once, and says what is to become of it. */
export async function attemptJob(orchestra: Orchestra, attempt: Attempt): Promise<JobEnd> {
  const { worker, stopping, vitals } = orchestra;
  const { job, logger } = attempt;
  const outcome = await vitals.during((watched) => supervise(orchestra, attempt, watched));
  if (outcome?.kind === "done") return { status: "succeeded", output: outcome.output };
  if (!outcome || stopping.aborted) return { status: "queued", worker, counts: false };

  const { message, stack, blame } = outcome;
  logger.warn({ err: { message, stack } }, "A job failed");
  if (blame === "outage") return { status: "queued", worker, counts: false };
  if (blame === "input" || job.attempts === MAX_ATTEMPTS)
    return { status: "failed", worker, error: message };
  await logToRuns(orchestra, job, "warning", `A job failed and is tried again: ${message}`);
  return { status: "queued", worker, counts: true };
}

/** Nothing, if it was dropped because nobody waits for it or another worker has taken it. */
async function supervise(
  orchestra: Orchestra,
  { job, runners, logger }: Attempt,
  watched: Watched,
): Promise<Outcome | undefined> {
  const { store, worker, config } = orchestra;
  const hungSeconds = HUNG_STALLS * config.stallSeconds;
  const unwanted = new AbortController();
  const hung = new AbortController();
  let progress = 0;
  const everySecond = setInterval(() => {
    if (++watched.silentSeconds > hungSeconds) hung.abort();
    reportJobProgress(store.db, { id: job.id, worker }, progress).then(
      (isOurs) => isOurs || unwanted.abort(),
      (error: unknown) => logger.error({ err: error }, "Cannot report on a job"),
    );
  }, 1_000);

  const outcome = await runners
    .run(job, AbortSignal.any([unwanted.signal, hung.signal]), (news) => {
      watched.silentSeconds = 0;
      if (news.kind === "progress") progress = news.fraction;
      if (news.kind === "log") void logToRuns(orchestra, job, news.level, news.message);
    })
    .finally(() => clearInterval(everySecond));

  if (outcome.kind === "done") return outcome;
  if (unwanted.signal.aborted) return undefined;
  if (!hung.signal.aborted) return outcome;
  const message = `it made no progress for ${hungSeconds} s. If it was only slow, raise TANDEM_STALL_SECONDS.`;
  return { kind: "failed", message, blame: "unknown" };
}
