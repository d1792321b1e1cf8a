import { and, eq, inArray, sql } from "drizzle-orm";
import { experimentStages, experiments, jobs, stages } from "../schema/index.ts";
import type { Database } from "../store.ts";
import { isUnfinished } from "./experiments.ts";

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

export type OpenJob = Pick<Job, "id" | "stageKey" | "status" | "gpus" | "worker">;

/** Oldest first. */
export function listOpenJobs(db: Database): Promise<OpenJob[]> {
  const { id, stageKey, status, gpus, worker } = jobs;
  return db
    .select({ id, stageKey, status, gpus, worker })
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

/** Starts another attempt at a job, if it is open. */
export async function claimJob(
  db: Database,
  id: string,
  worker: string,
): Promise<(Job & { operation: string }) | undefined> {
  const [job] = await db
    .update(jobs)
    .set({
      status: "running",
      worker,
      attempts: sql`${jobs.attempts} + 1`,
      progress: 0,
      startedAt: sql`now()`,
    })
    .where(and(eq(jobs.id, id), isOpen(db)))
    .returning();
  if (!job) return undefined;
  const [stage] = await db
    .select({ operation: stages.operation })
    .from(stages)
    .where(eq(stages.key, job.stageKey));
  return stage && { ...job, operation: stage.operation };
}

/** Returns whether the job is still open: if not, its runner should drop it. */
export async function reportJobProgress(
  db: Database,
  id: string,
  progress: number,
): Promise<boolean> {
  const rows = await db
    .update(jobs)
    .set({ progress })
    .where(and(eq(jobs.id, id), isOpen(db)))
    .returning({ id: jobs.id });
  return rows.length > 0;
}

export type JobEnd =
  | { status: "succeeded"; output: unknown }
  | { status: "failed"; error: string }
  /** Stopped through no fault of its own, so the attempt does not count. */
  | { status: "interrupted" };

/** The first attempt to end a job decides it. */
export async function endJob(db: Database, id: string, end: JobEnd): Promise<void> {
  const change =
    end.status === "interrupted"
      ? { status: "queued" as const, progress: 0, attempts: sql`greatest(${jobs.attempts} - 1, 0)` }
      : { ...end, progress: Number(end.status === "succeeded"), finishedAt: sql`now()` };
  await db
    .update(jobs)
    .set(change)
    .where(and(eq(jobs.id, id), inArray(jobs.status, ["queued", "running"])));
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
