import type { PendingWrite, WriteVerdict } from "@tandem/core/serving";
import { and, arrayContains, eq, gt, isNull, not, type SQL, sql } from "drizzle-orm";
import { notice } from "../../notices.ts";
import { tasks, taskWrites } from "../../schema/tasks.ts";
import type { Database } from "../../store.ts";
import { onlyRow } from "../only-row.ts";
import { taskTopic } from "./tasks.ts";

export type TaskWrite = typeof taskWrites.$inferSelect;

/** Has a running task wait for an answer. Returns the write's id, or nothing if the task has ended. */
export function holdWrite(
  database: Database,
  taskId: string,
  held: PendingWrite,
  seconds: number,
): Promise<string | undefined> {
  return database.transaction(async (db) => {
    const waiting = await db
      .update(tasks)
      .set({ status: "waiting" })
      .where(and(eq(tasks.id, taskId), eq(tasks.status, "running")))
      .returning({ notice: notice(taskTopic(taskId)) });
    if (waiting.length === 0) return undefined;
    const rows = await db
      .insert(taskWrites)
      .values({ taskId, held, expiresAt: sql`now() + ${seconds} * interval '1 second'` })
      .returning({ id: taskWrites.id });
    return onlyRow(rows, "held write").id;
  });
}

/** For a write that nobody is asked about. */
export async function reportWrite(
  db: Database,
  taskId: string,
  held: PendingWrite,
  verdict: "dry-run" | "vetoed",
): Promise<void> {
  await db.insert(taskWrites).values({ taskId, held, verdict });
}

/** The first verdict stands, and the task runs again. False if this one came too late. */
function settleWrite(
  database: Database,
  { id, taskId }: Pick<TaskWrite, "id" | "taskId">,
  answer: { verdict: WriteVerdict; answeredBy?: string },
  condition: SQL,
): Promise<boolean> {
  return database.transaction(async (db) => {
    const isWaiting = and(eq(tasks.id, taskId), eq(tasks.status, "waiting"));
    const waiting = await db.select({ id: tasks.id }).from(tasks).where(isWaiting).for("update");
    if (waiting.length === 0) return false;
    const settled = await db
      .update(taskWrites)
      .set({ ...answer, answeredAt: sql`now()` })
      .where(and(eq(taskWrites.id, id), isNull(taskWrites.verdict), condition))
      .returning({ notice: notice(taskTopic(taskId)) });
    if (settled.length === 0) return false;
    await db.update(tasks).set({ status: "running" }).where(isWaiting);
    return true;
  });
}

const isInTime = gt(taskWrites.expiresAt, sql`now()`);

/** False if the write has had an answer, its time is up, or its task has ended. */
export function answerWrite(
  db: Database,
  write: TaskWrite,
  verdict: "approved" | "declined",
  answeredBy: string,
): Promise<boolean> {
  return settleWrite(db, write, { verdict, answeredBy }, isInTime);
}

/** Null while it may still be answered. Otherwise silence becomes its verdict here. */
export async function verdictOn(db: Database, id: string): Promise<WriteVerdict | null> {
  const { taskId, verdict } = taskWrites;
  const rows = await db
    .select({ taskId, verdict, isOpen: isInTime.mapWith(Boolean) })
    .from(taskWrites)
    .where(eq(taskWrites.id, id));
  const write = { id, ...onlyRow(rows, `held write ${id}`) };
  if (write.verdict || write.isOpen) return write.verdict;
  return (await settleWrite(db, write, { verdict: "expired" }, not(isInTime))) ? "expired" : null;
}

/** Oldest first. */
export function listTaskWrites(db: Database, taskId: string): Promise<TaskWrite[]> {
  return db
    .select()
    .from(taskWrites)
    .where(eq(taskWrites.taskId, taskId))
    .orderBy(taskWrites.createdAt);
}

export async function noteWriteShown(db: Database, id: string, callerId: string): Promise<void> {
  await db
    .update(taskWrites)
    .set({ shownTo: sql`array_append(${taskWrites.shownTo}, ${callerId})` })
    .where(and(eq(taskWrites.id, id), not(arrayContains(taskWrites.shownTo, [callerId]))));
}
