import type { StageFingerprint } from "@tandem/core/experiments";
import { and, eq, inArray, isNotNull, sql } from "drizzle-orm";
import { experiments } from "../../schema/experiments.ts";
import { experimentStages, jobs, type Resource, stages } from "../../schema/stages.ts";
import type { Database } from "../../store.ts";
import { type Experiment, isUnfinished } from "../runs/experiments.ts";

/** A run's unfinished jobs of one stage that are in the same state. */
export interface JobLot {
  experimentId: string;
  stageKey: string;
  title: string;
  gpus: number;
  resources: Resource[];
  fingerprint: StageFingerprint | null;
  /** Null for those that no worker has in hand. */
  worker: string | null;
  count: number;
}

export type QueuedRun = Pick<Experiment, "id" | "name" | "recipe" | "status" | "createdAt">;

/** Oldest first. */
export function listUnfinishedRuns(db: Database): Promise<QueuedRun[]> {
  const { id, name, recipe, status, createdAt } = experiments;
  return db
    .select({ id, name, recipe, status, createdAt })
    .from(experiments)
    .where(isUnfinished)
    .orderBy(createdAt);
}

/** Without the jobs of Tandem 0.1.0 that no recipe has asked for again, which no worker will take. */
export function listJobLots(db: Database): Promise<JobLot[]> {
  const { experimentId, stageKey } = experimentStages;
  const worker = sql<string | null>`case when ${jobs.status} = 'running' then ${jobs.worker} end`;
  return db
    .select({
      experimentId,
      stageKey,
      title: sql<string>`min(${experimentStages.title})`,
      gpus: jobs.gpus,
      resources: sql<Resource[]>`${jobs.resources}::jsonb`,
      fingerprint: stages.fingerprint,
      worker,
      count: sql<number>`count(distinct ${jobs.id})::int`,
    })
    .from(jobs)
    .innerJoin(stages, eq(stages.key, jobs.stageKey))
    .innerJoin(experimentStages, eq(stageKey, jobs.stageKey))
    .innerJoin(experiments, eq(experiments.id, experimentId))
    .where(
      and(inArray(jobs.status, ["queued", "running"]), isUnfinished, isNotNull(stages.fingerprint)),
    )
    .groupBy(experimentId, stageKey, stages.key, jobs.gpus, sql`${jobs.resources}::jsonb`, worker)
    .orderBy(sql`min(${experimentStages.position})`);
}
