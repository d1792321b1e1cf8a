import { eq, gt, lt, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { workers } from "../../schema/stages.ts";
import type { Database } from "../../store.ts";

export const HEARTBEAT_MS = 3_000;

export type Worker = typeof workers.$inferSelect;

/** A worker that has said nothing since then has missed five heartbeats, and is taken for dead. */
const livingSince: SQL = sql`(now() - ${5 * HEARTBEAT_MS} * interval '1 millisecond')`;

/** A worker has lately renewed its hold. After a restart of the database, it has time to do so. */
export const isRenewed = (heldAt: SQLWrapper): SQL =>
  sql`greatest(${heldAt}, pg_postmaster_start_time()) > ${livingSince}`;

export async function announceWorker(
  db: Database,
  worker: Omit<typeof workers.$inferInsert, "seenAt">,
): Promise<void> {
  const seenAt = sql`now()`;
  await db
    .insert(workers)
    .values({ ...worker, seenAt })
    .onConflictDoUpdate({ target: workers.id, set: { ...worker, seenAt } });
}

export async function retireWorker(db: Database, id: string): Promise<void> {
  await db.delete(workers).where(eq(workers.id, id));
}

/** Those that were killed could not retire. */
export async function forgetDeadWorkers(db: Database): Promise<void> {
  await db.delete(workers).where(lt(workers.seenAt, sql`now() - interval '1 day'`));
}

export async function listLiveWorkers(db: Database): Promise<Worker[]> {
  return db.select().from(workers).where(gt(workers.seenAt, livingSince));
}
