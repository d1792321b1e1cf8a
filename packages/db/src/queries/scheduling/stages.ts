import { randomUUID } from "node:crypto";
import { chunk } from "@tandem/core/common";
import type { StageFingerprint } from "@tandem/core/experiments";
import {
  and,
  eq,
  exists,
  inArray,
  isNull,
  ne,
  notExists,
  or,
  type SQLWrapper,
  sql,
} from "drizzle-orm";
import { curvePoints } from "../../schema/experiments.ts";
import { experimentStages, jobs, type Resource, stages } from "../../schema/stages.ts";
import type { Database } from "../../store.ts";
import { eqIfGiven } from "../eq-if-given.ts";

export type StoredStage = typeof stages.$inferSelect;

/** A statement takes at most 65,535 parameters. */
const JOBS_A_STATEMENT = 1_000;

interface StageRequest {
  experimentId: string;
  position: number;
  scope: string;
  title: string;
  key: string;
  operation: string;
  input: unknown;
  requestKey?: string;
  fingerprint?: StageFingerprint;
}

/** Ties a stage to an experiment, creating it if need be. Returns its output if it has finished. */
export function requestStage(
  db: Database,
  request: StageRequest,
): Promise<{ output: unknown } | undefined> {
  const { experimentId, position, scope, title, key, operation, input, requestKey, fingerprint } =
    request;
  return db.transaction(async (transaction) => {
    await transaction
      .insert(stages)
      .values({ key, operation, input, requestKey, fingerprint })
      // A run goes on with its own unfinished stage under other code.
      .onConflictDoUpdate({
        target: stages.key,
        set: { operation, requestKey, fingerprint },
        setWhere: isNull(stages.finishedAt),
      });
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
  parts: readonly { input: unknown; gpus?: number; resources?: Resource[] }[],
): Promise<void> {
  const rows = parts.map((part, position) => ({ id: randomUUID(), stageKey, position, ...part }));
  for (const some of chunk(rows, JOBS_A_STATEMENT))
    await db.insert(jobs).values(some).onConflictDoNothing();

  // The jobs of a run that Tandem 0.1.0 began list none.
  const bare = and(eq(jobs.stageKey, stageKey), sql`${jobs.resources}::text = '[]'`);
  for (const { id, position } of await db
    .select({ id: jobs.id, position: jobs.position })
    .from(jobs)
    .where(bare)) {
    const resources = parts[position]?.resources;
    if (resources?.length) await db.update(jobs).set({ resources }).where(eq(jobs.id, id));
  }
}

/** Its episodes and its endpoints' replies stay, for the next jobs to skip. */
export async function deleteJobs(db: Database, stageKey: string): Promise<void> {
  await db.delete(jobs).where(eq(jobs.stageKey, stageKey));
}

const tiesTo = (db: Database, experimentId?: string) =>
  db
    .select({ key: experimentStages.stageKey })
    .from(experimentStages)
    .where(
      and(
        eq(experimentStages.stageKey, stages.key),
        eqIfGiven(experimentStages.experimentId, experimentId),
      ),
    );

/**
 * Stores a stage's output. If another run stored one first, that one stands and is returned.
 * A deleted run stores nothing: its stage may have been deleted too, and made anew, while it merged.
 */
export async function finishStage(
  db: Database,
  key: string,
  output: unknown,
  experimentId?: string,
): Promise<unknown> {
  await db
    .update(stages)
    .set({ output, finishedAt: sql`now()` })
    .where(and(eq(stages.key, key), isNull(stages.finishedAt), exists(tiesTo(db, experimentId))));
  const [stage] = await db
    .select({ output: stages.output })
    .from(stages)
    .where(eq(stages.key, key));
  return stage?.output;
}

/** A run's stages that were made for this request, or that have no key to tell by. */
export function listOwnStages(
  db: Database,
  {
    experimentId,
    operation,
    requestKey,
  }: { experimentId: string; operation: string; requestKey: string },
): Promise<StoredStage[]> {
  const isSame = or(eq(stages.requestKey, requestKey), isNull(stages.requestKey));
  return db
    .select()
    .from(stages)
    .where(and(exists(tiesTo(db, experimentId)), eq(stages.operation, operation), isSame));
}

/** Unties a stage from a run. An unfinished one that no other run has asked for is deleted. */
export function dropStage(db: Database, experimentId: string, key: string): Promise<void> {
  return db.transaction(async (transaction) => {
    // Waits for a run that is asking for it just now.
    await transaction
      .select({ key: stages.key })
      .from(stages)
      .where(eq(stages.key, key))
      .for("update");
    await transaction
      .delete(experimentStages)
      .where(
        and(eq(experimentStages.experimentId, experimentId), eq(experimentStages.stageKey, key)),
      );
    const gone = await transaction
      .delete(stages)
      .where(and(eq(stages.key, key), isNull(stages.finishedAt), notExists(tiesTo(transaction))))
      .returning({ key: stages.key });
    if (gone.length > 0) await transaction.delete(curvePoints).where(eq(curvePoints.owner, key));
  });
}

export function listStagesOfOperation(
  db: Database,
  experimentId: string,
  operation: string,
): Promise<Pick<StoredStage, "key" | "input" | "output">[]> {
  return db
    .select({ key: stages.key, input: stages.input, output: stages.output })
    .from(experimentStages)
    .innerJoin(stages, eq(stages.key, experimentStages.stageKey))
    .where(and(eq(experimentStages.experimentId, experimentId), eq(stages.operation, operation)));
}
