import { and, eq, getTableColumns, inArray, not, or, sql } from "drizzle-orm";
import { experimentStages, experiments, jobs, stages } from "../schema/index.ts";
import type { Database } from "../store.ts";
import { isUnfinished } from "./experiments.ts";
import { livingSince } from "./workers.ts";

export type Job = typeof jobs.$inferSelect;

/** A job is open until it has ended, for as long as an unfinished experiment waits for it. */
function isOpen(db: Database): ReturnType<typeof and> {
  const wantedStages = db
    .select({ key: experimentStages.stageKey })
    .from(experimentStages)
    .innerJoin(experiments, eq(experiments.id, experimentStages.experimentId))
    .where(isUnfinished);
  return and(inArray(jobs.status, ["queued", "running"]), inArray(jobs.stageKey, wantedStages));
}

/** A living worker has it in hand. After a restart of the database, that worker has time to say so. */
const isHeld = sql<boolean>`(${jobs.status} = 'running' and
  greatest(${jobs.heldAt}, pg_postmaster_start_time()) > ${livingSince})`;

export type OpenJob = Pick<Job, "id" | "stageKey" | "status" | "gpus"> & {
  operation: string;
  held: boolean;
};

/** Oldest first. */
export function listOpenJobs(db: Database): Promise<OpenJob[]> {
  const { id, stageKey, status, gpus } = jobs;
  return db
    .select({ id, stageKey, status, gpus, operation: stages.operation, held: isHeld })
    .from(jobs)
    .innerJoin(stages, eq(stages.key, jobs.stageKey))
    .where(isOpen(db))
    .orderBy(stages.createdAt, jobs.stageKey, jobs.position);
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
    .where(eq(jobs.stageKey, stageKey))
    .orderBy(jobs.position);
  return rows.map(({ output }) => output);
}

export interface ClaimedJob extends Job {
  operation: string;
  /** Nobody recorded the end of the attempt before. */
  abandoned: boolean;
}

/** Starts another attempt at a job, if it is open and no other worker has it in hand. */
export async function claimJob(
  db: Database,
  id: string,
  worker: string,
): Promise<ClaimedJob | undefined> {
  const before = db
    .select({ id: jobs.id, status: jobs.status, operation: stages.operation })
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
      progress: 0,
      startedAt: sql`now()`,
      heldAt: sql`now()`,
    })
    .from(before)
    .where(and(eq(jobs.id, before.id), isOpen(db), or(not(isHeld), eq(jobs.worker, worker))))
    .returning({
      ...getTableColumns(jobs),
      operation: before.operation,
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
  | { status: "queued"; worker: string; counts: boolean };

/** The first result stands, whoever brings it. Any other end is for the job's worker to say. */
export async function endJob(db: Database, id: string, end: JobEnd): Promise<void> {
  const change =
    end.status === "queued"
      ? {
          status: end.status,
          progress: 0,
          attempts: end.counts ? undefined : sql`greatest(${jobs.attempts} - 1, 0)`,
        }
      : { ...end, progress: Number(end.status === "succeeded"), finishedAt: sql`now()` };
  const mayEnd =
    end.status === "succeeded"
      ? inArray(jobs.status, ["queued", "running"])
      : and(eq(jobs.status, "running"), eq(jobs.worker, end.worker));
  await db
    .update(jobs)
    .set(change)
    .where(and(eq(jobs.id, id), mayEnd));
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
