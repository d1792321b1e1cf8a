import { eq, gt, sql } from "drizzle-orm";
import { workers } from "../schema/index.ts";
import type { Database } from "../store.ts";

export const HEARTBEAT_MS = 3_000;

export type Worker = typeof workers.$inferSelect;

export async function announceWorker(
  db: Database,
  worker: Omit<typeof workers.$inferInsert, "seenAt">,
): Promise<void> {
  const seenAt = sql`now()`;
  await db
    .insert(workers)
    .values({ ...worker, seenAt })
    .onConflictDoUpdate({ target: workers.id, set: { seenAt } });
}

export async function retireWorker(db: Database, id: string): Promise<void> {
  await db.delete(workers).where(eq(workers.id, id));
}

/** Workers that have missed fewer than five heartbeats. */
export async function listLiveWorkers(db: Database): Promise<Worker[]> {
  const since = sql`now() - ${5 * HEARTBEAT_MS} * interval '1 millisecond'`;
  return db.select().from(workers).where(gt(workers.seenAt, since));
}
