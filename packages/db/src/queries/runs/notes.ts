import { InputError } from "@tandem/core/common";
import { MOST_RUN_TAGS } from "@tandem/core/experiments";
import { and, count, eq, not, sql } from "drizzle-orm";
import { experiments } from "../../schema/experiments.ts";
import type { Database } from "../../store.ts";
import { type Edit, requireSeen } from "../revisions.ts";
import { isUnfinished } from "./experiments.ts";

// What a team adds to a run. None of it changes what the run does.

/** Members may tag one run at the same moment, so this takes changes and not the whole list. */
export function changeRunTags(
  db: Database,
  id: string,
  { add, remove }: { add: readonly string[]; remove: readonly string[] },
): Promise<void> {
  return db.transaction(async (transaction) => {
    const [run] = await transaction
      .select({ tags: experiments.runTags })
      .from(experiments)
      .where(eq(experiments.id, id))
      .for("no key update");
    const runTags = [...new Set([...(run?.tags ?? []), ...add])].filter(
      (tag) => !remove.includes(tag),
    );
    if (runTags.length > MOST_RUN_TAGS) {
      throw InputError.at("add", `a run has at most ${MOST_RUN_TAGS} tags.`);
    }
    await transaction.update(experiments).set({ runTags }).where(eq(experiments.id, id));
  });
}

/** By name, with the number of runs that have each, archived or not. */
export function listRunTags(db: Database): Promise<{ name: string; count: number }[]> {
  const name = sql<string>`tag`;
  return db
    .select({ name, count: count() })
    .from(sql`${experiments}, unnest(${experiments.runTags}) as tag`)
    .groupBy(name)
    .orderBy(name);
}

/** Throws `StaleWriteError`, unless the new note keeps all of the old one. */
export function setRunNote(db: Database, id: string, note: string, edit: Edit): Promise<void> {
  return db.transaction(async (transaction) => {
    const isRun = eq(experiments.id, id);
    const [run] = await transaction.select().from(experiments).where(isRun).for("no key update");
    if (!run || run.note === note) return;
    const { noteRevision: revision } = run;
    // Whole lines, since "ok" is also a part of "broken".
    if (run.note !== "" && !`\n${note}\n`.includes(`\n${run.note}\n`)) {
      const author = run.noteAuthor ?? { owner: run.owner, name: "Someone" };
      await requireSeen(transaction, { author, revision, deed: "has written the note" }, edit);
    }
    const { owner, name } = edit.author;
    await transaction
      .update(experiments)
      .set({ note, noteAuthor: { owner, name }, noteRevision: revision + 1 })
      .where(isRun);
  });
}

/** Leaves an unfinished run as it is: work must not go on out of sight. */
export async function setArchived(db: Database, id: string, archived: boolean): Promise<void> {
  await db
    .update(experiments)
    .set({ archived })
    .where(and(eq(experiments.id, id), not(isUnfinished)));
}
