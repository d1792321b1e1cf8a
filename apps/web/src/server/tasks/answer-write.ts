import { InputError } from "@tandem/core/common";
import { isFinished } from "@tandem/core/experiments";
import { answerWrite, listTaskWrites, type Store, type TaskWrite, taskTopic } from "@tandem/db";
import { conflict } from "../api/errors.ts";
import type { Caller } from "../auth/caller.ts";
import { requireTask } from "./task-view.ts";

/** How long a decline waits for the task's worker, so that its answer shows the end. */
const END_MS = 5_000;

interface WriteAnswer {
  id: string;
  pendingId?: string;
  verdict: "approved" | "declined";
}

/**
 * The write that an answer is for. An approval that names none is for the last one that its sender
 * was shown, or else that anybody was: a repeated request must not approve the next one unseen.
 */
function writeMeant(
  writes: readonly TaskWrite[],
  { pendingId, verdict }: WriteAnswer,
  caller: Caller,
): TaskWrite | undefined {
  if (pendingId !== undefined) {
    const named = writes.find(({ id }) => id === pendingId);
    if (!named) throw InputError.at("pendingId", "this task has held no such write.");
    return named;
  }
  if (verdict === "declined") return writes.at(-1);
  return (
    writes.findLast(({ shownTo }) => shownTo.includes(caller.id)) ??
    writes.findLast(({ shownTo }) => shownTo.length > 0) ??
    writes[0]
  );
}

async function whyTooLate({ db }: Store, id: string, meant?: TaskWrite): Promise<string> {
  const { status } = await requireTask(db, id);
  const write = (await listTaskWrites(db, id)).find((each) => each.id === meant?.id);
  if (write?.answeredBy) {
    const next = status === "waiting" ? " Another waits: read the task again." : "";
    return `That write was already ${write.verdict} by ${write.answeredBy}.${next}`;
  }
  if (write && (write.verdict === "expired" || status === "waiting"))
    return "Nobody answered in time, so that write was declined.";
  return `No write is waiting: the task's status is ${status}.`;
}

async function awaitEnd({ db, notices }: Store, id: string): Promise<void> {
  const watch = await notices.watch(taskTopic(id));
  try {
    while (!isFinished((await requireTask(db, id)).status)) if (!(await watch.next(END_MS))) return;
  } finally {
    watch.close();
  }
}

/** Approves or declines a task's held write. Throws a 409 that says why it cannot. */
export async function answerHeldWrite(
  store: Store,
  caller: Caller,
  answer: WriteAnswer,
): Promise<void> {
  const { id } = await requireTask(store.db, answer.id);
  const write = writeMeant(await listTaskWrites(store.db, id), answer, caller);
  if (!write || !(await answerWrite(store.db, write, answer.verdict, caller.name)))
    throw conflict(await whyTooLate(store, id, write));
  if (answer.verdict === "declined") await awaitEnd(store, id);
}
