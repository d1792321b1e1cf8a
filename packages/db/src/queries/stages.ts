import { and, eq, inArray, isNull, ne, type SQLWrapper, sql } from "drizzle-orm";
import { experimentStages, jobs, stages } from "../schema/index.ts";
import type { Database } from "../store.ts";

export interface StageRequest {
  experimentId: string;
  position: number;
  scope: string;
  title: string;
  key: string;
  operation: string;
  input: unknown;
}

/** Ties a stage to an experiment, creating it if need be. Returns its output if it has finished. */
export function requestStage(
  db: Database,
  request: StageRequest,
): Promise<{ output: unknown } | undefined> {
  const { experimentId, position, scope, title, key, operation, input } = request;
  return db.transaction(async (transaction) => {
    await transaction.insert(stages).values({ key, operation, input }).onConflictDoNothing();
    const [stage] = await transaction
      .select({ output: stages.output, finishedAt: stages.finishedAt })
      .from(stages)
      .where(eq(stages.key, key));
    const reused = Boolean(stage?.finishedAt);
    const tied = await transaction
      .insert(experimentStages)
      .values({ experimentId, position, scope, title, stageKey: key, reused })
      .onConflictDoNothing()
      .returning({ position: experimentStages.position });
    if (reused) return { output: stage?.output };
    // Not on a replay, or a job that kills its worker, and the recipe with it, would never fail.
    if (tied.length > 0) await renewJobs(transaction, [key]);
    return undefined;
  });
}

/** Gives these stages' unfinished jobs all their attempts again, also those left by a dead worker. */
export async function renewJobs(db: Database, stageKeys: string[] | SQLWrapper): Promise<void> {
  const status = sql`case when ${jobs.status} = 'failed' then 'queued' else ${jobs.status} end`;
  await db
    .update(jobs)
    .set({ status, attempts: 0, error: null, finishedAt: null })
    .where(and(inArray(jobs.stageKey, stageKeys), ne(jobs.status, "succeeded")));
}

/** Creates a stage's jobs unless they exist. */
export async function openJobs(
  db: Database,
  stageKey: string,
  parts: readonly { input: unknown; gpus?: number }[],
): Promise<void> {
  if (parts.length === 0) return;
  const rows = parts.map((part, position) => ({
    id: `${stageKey}-${position}`,
    stageKey,
    position,
    ...part,
  }));
  await db.insert(jobs).values(rows).onConflictDoNothing();
}

/** Stores a stage's output. If another run stored one first, that one stands and is returned. */
export async function finishStage(db: Database, key: string, output: unknown): Promise<unknown> {
  await db
    .update(stages)
    .set({ output, finishedAt: sql`now()` })
    .where(and(eq(stages.key, key), isNull(stages.finishedAt)));
  const [stage] = await db
    .select({ output: stages.output })
    .from(stages)
    .where(eq(stages.key, key));
  return stage?.output;
}

export function listStagesOfOperation(
  db: Database,
  experimentId: string,
  operation: string,
): Promise<{ input: unknown; output: unknown }[]> {
  return db
    .select({ input: stages.input, output: stages.output })
    .from(experimentStages)
    .innerJoin(stages, eq(stages.key, experimentStages.stageKey))
    .where(and(eq(experimentStages.experimentId, experimentId), eq(stages.operation, operation)));
}
