import { and, eq, gt, inArray, sql } from "drizzle-orm";
import { experiments } from "../../schema/experiments.ts";
import type { Database } from "../../store.ts";
import { type Experiment, isUnfinished } from "../runs/experiments.ts";
import { isRenewed } from "./workers.ts";

/** No other living worker runs its recipe. */
const isFreeFor = (worker: string): ReturnType<typeof and> =>
  and(
    isUnfinished,
    sql`(coalesce(${experiments.worker}, ${worker}) = ${worker} or not ${isRenewed(experiments.heldAt)})`,
  );

const isHeldBy = (worker: string, ids: readonly string[]): ReturnType<typeof and> =>
  and(eq(experiments.worker, worker), inArray(experiments.id, ids));

/** The unfinished runs that this worker may take, or has taken. Oldest first. */
export async function listFreeRuns(db: Database, worker: string): Promise<string[]> {
  const rows = await db
    .select({ id: experiments.id })
    .from(experiments)
    .where(isFreeFor(worker))
    .orderBy(experiments.createdAt);
  return rows.map(({ id }) => id);
}

/** Takes a run's recipe. That counts as an attempt, unless this worker had it, and so has survived it. */
export async function claimRecipe(
  db: Database,
  id: string,
  worker: string,
): Promise<Experiment | undefined> {
  const attempts = sql`${experiments.attempts} + (${experiments.worker} is distinct from ${worker})::int`;
  const [experiment] = await db
    .update(experiments)
    .set({ worker, heldAt: sql`now()`, attempts })
    .where(and(eq(experiments.id, id), isFreeFor(worker)))
    .returning();
  return experiment;
}

export async function renewRecipes(
  db: Database,
  worker: string,
  ids: readonly string[],
): Promise<void> {
  await db.update(experiments).set({ heldAt: sql`now()` }).where(isHeldBy(worker, ids));
}

export async function clearRecipeAttempts(db: Database, id: string, worker: string): Promise<void> {
  await db
    .update(experiments)
    .set({ attempts: 0 })
    .where(isHeldBy(worker, [id]));
}

export async function releaseRecipe(db: Database, id: string, worker: string): Promise<void> {
  await db
    .update(experiments)
    .set({ worker: null, attempts: 0 })
    .where(isHeldBy(worker, [id]));
}

/** Those of these runs that this worker is to go on with. */
export async function listRunningOn(
  db: Database,
  worker: string,
  ids: readonly string[],
): Promise<string[]> {
  const rows = await db
    .select({ id: experiments.id })
    .from(experiments)
    .where(and(isHeldBy(worker, ids), eq(experiments.status, "running")));
  return rows.map(({ id }) => id);
}

/** Whether some recipe is starting, or was doing so when its worker died. */
export async function hasStartingRecipe(db: Database): Promise<boolean> {
  return (await db.$count(experiments, and(isUnfinished, gt(experiments.attempts, 0)))) > 0;
}
