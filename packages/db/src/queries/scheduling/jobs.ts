import type { StageFingerprint } from "@tandem/core/experiments";
import { and, eq, getTableColumns, inArray, not, notInArray, or, sql } from "drizzle-orm";
import { experiments } from "../../schema/experiments.ts";
import { experimentStages, jobs, stages, type TimeSpan } from "../../schema/stages.ts";
import type { Database } from "../../store.ts";
import { isUnfinished } from "../runs/experiments.ts";
import { isRenewed } from "./workers.ts";

export type Job = typeof jobs.$inferSelect;

const isUnended = inArray(jobs.status, ["queued", "running"]);

/** A job is open until it has ended, for as long as an unfinished experiment waits for it. */
function isOpen(db: Database): ReturnType<typeof and> {
  const wantedStages = db
    .select({ key: experimentStages.stageKey })
    .from(experimentStages)
    .innerJoin(experiments, eq(experiments.id, experimentStages.experimentId))
    .where(isUnfinished);
  return and(isUnended, inArray(jobs.stageKey, wantedStages));
}

/** A living worker has it in hand. */
export const isHeld = sql<boolean>`(${jobs.status} = 'running' and ${isRenewed(jobs.heldAt)})`;

/** When a job was at work. An attempt whose worker died ends with that worker's last word. */
export const spansOfJob = sql<
  TimeSpan[]
>`case when ${jobs.startedAt} is null then ${jobs.earlierSpans}
  else ${jobs.earlierSpans} || jsonb_build_array(jsonb_build_array(
    extract(epoch from ${jobs.startedAt}),
    extract(epoch from coalesce(${jobs.finishedAt}, ${jobs.heldAt}, ${jobs.startedAt}))
  )) end`;

export interface WaitingJob
  extends Pick<Job, "id" | "stageKey" | "gpus" | "resources" | "attempts"> {
  operation: string;
  fingerprint: StageFingerprint | null;
  /** A run that waits for it, and the member whose run that is. */
  experimentId: string;
  owner: string;
}

/** For each run, the first of a stage's waiting jobs that need the same. The oldest stage comes first. */
export function listWaitingJobs(db: Database, except: string[]): Promise<WaitingJob[]> {
  const { id, stageKey, gpus, resources, attempts } = jobs;
  const { operation, fingerprint } = stages;
  const alike = [stages.createdAt, stageKey, experiments.id, gpus, sql`${resources}::text`];
  return db
    .selectDistinctOn(alike, {
      ...{ id, stageKey, gpus, resources, attempts, operation, fingerprint },
      experimentId: experiments.id,
      owner: experiments.owner,
    })
    .from(jobs)
    .innerJoin(stages, eq(stages.key, stageKey))
    .innerJoin(experimentStages, eq(experimentStages.stageKey, stageKey))
    .innerJoin(experiments, eq(experiments.id, experimentStages.experimentId))
    .where(and(isUnfinished, isUnended, not(isHeld), notInArray(id, except)))
    .orderBy(...alike, jobs.position);
}

/** Those of these stages that have jobs to wait for, and none that has failed. */
export async function listBusyStages(db: Database, keys: readonly string[]): Promise<string[]> {
  const rows = await db
    .select({ key: jobs.stageKey })
    .from(jobs)
    .where(inArray(jobs.stageKey, keys))
    .groupBy(jobs.stageKey)
    .having(sql`bool_or(${isUnended}) and not bool_or(${jobs.status} = 'failed')`);
  return rows.map(({ key }) => key);
}

export function listJobStates(
  db: Database,
  stageKey: string,
): Promise<Pick<Job, "id" | "status" | "error" | "gpus">[]> {
  return db
    .select({ id: jobs.id, status: jobs.status, error: jobs.error, gpus: jobs.gpus })
    .from(jobs)
    .where(eq(jobs.stageKey, stageKey))
    .orderBy(jobs.position);
}

export async function listJobOutputs(db: Database, stageKey: string): Promise<unknown[]> {
  const rows = await db
    .select({ output: jobs.output })
    .from(jobs)
    .where(and(eq(jobs.stageKey, stageKey), eq(jobs.status, "succeeded")))
    .orderBy(jobs.position);
  return rows.map(({ output }) => output);
}

export interface ClaimedJob extends Job {
  operation: string;
  requestKey: string | null;
  fingerprint: StageFingerprint | null;
  startedAt: Date;
  /** Nobody recorded the end of the attempt before. */
  abandoned: boolean;
}

/** Starts another attempt at a job, if it is open and no other worker has it in hand. */
export async function claimJob(
  db: Database,
  id: string,
  worker: string,
): Promise<ClaimedJob | undefined> {
  const { operation, requestKey, fingerprint } = stages;
  const before = db
    .select({ id: jobs.id, status: jobs.status, operation, requestKey, fingerprint })
    .from(jobs)
    .innerJoin(stages, eq(stages.key, jobs.stageKey))
    .where(eq(jobs.id, id))
    .as("before");
  const [job] = await db
    .update(jobs)
    .set({
      status: "running",
      worker,
      attempts: sql`${jobs.attempts} + 1`,
      earlierSpans: spansOfJob,
      startedAt: sql`now()`,
      heldAt: sql`now()`,
    })
    .from(before)
    .where(and(eq(jobs.id, before.id), isOpen(db), or(not(isHeld), eq(jobs.worker, worker))))
    .returning({
      ...getTableColumns(jobs),
      startedAt: sql`now()`.mapWith(jobs.startedAt),
      operation: before.operation,
      requestKey: before.requestKey,
      fingerprint: before.fingerprint,
      abandoned: sql<boolean>`${before.status} = 'running'`,
    });
  return job;
}

/** Keeps the job in this worker's hands. False if it is closed or taken: its runner should drop it. */
export async function reportJobProgress(
  db: Database,
  { id, worker }: { id: string; worker: string },
  progress: number,
): Promise<boolean> {
  const rows = await db
    .update(jobs)
    .set({ progress, heldAt: sql`now()` })
    .where(and(eq(jobs.id, id), eq(jobs.worker, worker), isOpen(db)))
    .returning({ id: jobs.id });
  return rows.length > 0;
}

export type JobEnd =
  | { status: "succeeded"; output: unknown }
  | { status: "failed"; worker: string; error: string }
  /** To be tried again. An attempt that stopped through no fault of its own does not count. */
  | { status: "queued"; worker: string; counts: boolean; progress?: number };

/** The first result stands, whoever brings it. Any other end is for the job's worker to say. */
export async function endJob(db: Database, id: string, end: JobEnd): Promise<void> {
  const change =
    end.status === "queued"
      ? {
          status: end.status,
          progress: end.progress ?? 0,
          attempts: end.counts ? undefined : sql`greatest(${jobs.attempts} - 1, 0)`,
        }
      : { ...end, progress: Number(end.status === "succeeded"), finishedAt: sql`now()` };
  const mayEnd =
    end.status === "succeeded"
      ? isUnended
      : and(eq(jobs.status, "running"), eq(jobs.worker, end.worker));
  await db
    .update(jobs)
    .set({ ...change, heldAt: sql`now()` })
    .where(and(eq(jobs.id, id), mayEnd));
}

export async function hasJob(db: Database, id: string): Promise<boolean> {
  return (await db.$count(jobs, eq(jobs.id, id))) > 0;
}

/** The unfinished experiments that wait for a stage. */
export async function listWaitingExperimentIds(db: Database, stageKey: string): Promise<string[]> {
  const rows = await db
    .selectDistinct({ id: experiments.id })
    .from(experimentStages)
    .innerJoin(experiments, eq(experiments.id, experimentStages.experimentId))
    .where(and(eq(experimentStages.stageKey, stageKey), isUnfinished));
  return rows.map(({ id }) => id);
}
