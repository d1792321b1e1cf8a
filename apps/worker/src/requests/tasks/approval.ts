import { type PendingWrite, WriteDeclined } from "@tandem/core/serving";
import { holdWrite, reportWrite, type Store, type Task, taskTopic, verdictOn } from "@tandem/db";

/** How soon it is noticed that the time for an answer is up. */
const LOOK_MS = 1_000;

interface ApprovalOptions {
  store: Store;
  task: Task;
  seconds: number;
  /** Aborts when the task is over. */
  signal: AbortSignal;
}

/** Has a task wait until a member approves its write. Throws `WriteDeclined` for any other outcome. */
export async function awaitApproval(
  write: PendingWrite,
  { store: { db, notices }, task, seconds, signal }: ApprovalOptions,
): Promise<void> {
  if (task.dryRun) {
    await reportWrite(db, task.id, write, "dry-run");
    throw new WriteDeclined(write);
  }
  const watch = await notices.watch(taskTopic(task.id));
  try {
    const id = await holdWrite(db, task.id, write, seconds);
    while (id !== undefined && !signal.aborted) {
      const verdict = await verdictOn(db, id);
      if (verdict === "approved") return;
      if (verdict !== null) break;
      await watch.next(LOOK_MS);
    }
    throw new WriteDeclined(write);
  } finally {
    watch.close();
  }
}
