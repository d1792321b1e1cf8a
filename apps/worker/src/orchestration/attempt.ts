import { mismatches, type WorkerFingerprint } from "@tandem/core/experiments";
import {
  type ClaimedJob,
  deleteEpisodesSince,
  type JobEnd,
  reportJobProgress,
  saveLiveScreen,
} from "@tandem/db";
import type { Logger } from "pino";
import type { JobAssignment, JobOutcome, JobUpdate } from "../runner/messages.ts";
import type { RunnerPool } from "../runner/pool.ts";
import type { SchedulerContext } from "./context.ts";
import type { Watched } from "./health.ts";
import { logToRuns } from "./log-to-runs.ts";

/** Attempts are counted as they start, so a job that kills its worker also runs out of them. */
export const MAX_ATTEMPTS = 3;
/** A job is ended after this many times the silence that makes it count as stuck. */
const HUNG_STALLS = 5;

/** What a job is given to run on, and how it and its dispatcher signal to each other. */
interface JobSlot {
  devices: string[];
  /** Aborts when its runner or its places are wanted for another job. */
  yielding: AbortSignal;
  /** Aborts when it no longer has its place on a site. */
  lost?: AbortSignal;
  onWaiting(isWaiting: boolean): void;
}

export interface JobAttempt {
  job: ClaimedJob;
  slot: JobSlot;
  runners: RunnerPool;
  logger: Logger;
}

/** Runs a claimed job once, and says what is to become of it. */
export async function attemptJob(
  scheduler: SchedulerContext,
  attempt: JobAttempt,
): Promise<JobEnd> {
  const { worker, stopping, health } = scheduler;
  const { job, logger } = attempt;
  const outcome = await health.during((watched) => supervise(scheduler, attempt, watched));
  if (outcome?.kind === "done") return { status: "succeeded", output: outcome.output };
  if (outcome?.kind === "yielded")
    return { status: "queued", worker, counts: false, progress: job.progress };
  if (!outcome || stopping.aborted) return { status: "queued", worker, counts: false };

  const { message, stack, blame } = outcome;
  logger.warn({ err: { message, stack } }, "A job failed");
  if (blame === "outage") return { status: "queued", worker, counts: false };
  if (blame === "input" || job.attempts === MAX_ATTEMPTS)
    return { status: "failed", worker, error: message };
  await logToRuns(scheduler, job, "warning", `A job failed and is tried again: ${message}`);
  return { status: "queued", worker, counts: true };
}

function assignmentOf(job: ClaimedJob, { devices }: JobSlot): JobAssignment {
  const { operation, stageKey, requestKey, input, resources, fingerprint } = job;
  return {
    ...{ operation, stageKey, input, devices },
    requestKey: requestKey ?? stageKey,
    mayPlay: (fingerprint?.browser ?? fingerprint?.run) !== undefined,
    sites: resources.filter(({ kind }) => kind === "site").map(({ name }) => name),
  };
}

/**
 * Nothing, if it was dropped: nobody waits for it, another worker has it, it lost its site, or its
 * stage is shared and this worker has ceased to match it.
 */
async function supervise(
  scheduler: SchedulerContext,
  { job, slot, runners, logger }: JobAttempt,
  watched: Watched,
): Promise<JobOutcome | undefined> {
  const { store, worker, config, fingerprints } = scheduler;
  const hungSeconds = HUNG_STALLS * config.stallSeconds;
  const unwanted = new AbortController();
  const hung = new AbortController();
  const outdated = new AbortController();
  const isShared = job.fingerprint?.run === undefined;
  const compareWith = (current: WorkerFingerprint): void => {
    if (mismatches(job.fingerprint, current).length > 0) outdated.abort();
  };
  const everySecond = setInterval(() => {
    if (isShared) compareWith(fingerprints.current);
    if (++watched.silentSeconds > hungSeconds) hung.abort();
    reportJobProgress(store.db, { id: job.id, worker }, job.progress).then(
      (isOurs) => isOurs || unwanted.abort(),
      (error: unknown) => logger.error({ err: error }, "Cannot report on a job"),
    );
  }, 1_000);

  const dropped = AbortSignal.any(slot.lost ? [unwanted.signal, slot.lost] : [unwanted.signal]);
  const listener = (update: JobUpdate): void => {
    watched.silentSeconds = 0;
    if (update.kind === "progress") job.progress = update.fraction;
    if (update.kind === "waiting") slot.onWaiting(update.isWaiting);
    if (update.kind === "log") void logToRuns(scheduler, job, update.level, update.message);
    if (update.kind !== "screen") return;
    saveLiveScreen(store.db, job, update.shown).catch((error: unknown) =>
      logger.error({ err: error }, "Cannot store a job's screen"),
    );
  };
  const signal = AbortSignal.any([dropped, hung.signal, outdated.signal]);
  const outcome = await runners
    .run(assignmentOf(job, slot), { signal, yielding: slot.yielding, listener })
    .finally(() => clearInterval(everySecond));

  // A runner reads code and pages as it goes, so an edit of the last moment counts.
  if (isShared) compareWith(fingerprints.refresh());
  if (outdated.signal.aborted) {
    await deleteEpisodesSince(store.db, job.stageKey, job.startedAt);
    return undefined;
  }
  if (outcome.kind !== "failed") return outcome;
  if (dropped.aborted) return undefined;
  if (!hung.signal.aborted) return outcome;
  const message = `it made no progress for ${hungSeconds} s. If it was only slow, raise TANDEM_STALL_SECONDS.`;
  return { kind: "failed", message, blame: "unknown" };
}
