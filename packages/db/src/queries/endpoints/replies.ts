import type { Completion } from "@tandem/core/llm";
import { and, eq } from "drizzle-orm";
import { replies } from "../../schema/endpoints.ts";
import type { Database } from "../../store.ts";

/** A request's samples so far, in order. */
export async function listReplies(
  db: Database,
  stageKey: string,
  request: string,
): Promise<Completion[]> {
  const rows = await db
    .select({ completion: replies.completion })
    .from(replies)
    .where(and(eq(replies.stageKey, stageKey), eq(replies.request, request)))
    .orderBy(replies.sample);
  return rows.map(({ completion }) => completion);
}

/** Numbers them from `first`. Where another job stored a sample before, that one stands. */
export async function saveReplies(
  db: Database,
  key: { stageKey: string; request: string },
  first: number,
  completions: readonly Completion[],
): Promise<void> {
  const rows = completions.map((completion, index) => ({
    ...key,
    sample: first + index,
    completion,
  }));
  await db.insert(replies).values(rows).onConflictDoNothing();
}
