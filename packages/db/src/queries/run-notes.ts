import { InputError } from "@tandem/core/common";
import { MOST_RUN_TAGS } from "@tandem/core/recipes";
import { and, count, eq, not, sql } from "drizzle-orm";
import { experiments } from "../schema/index.ts";
import type { Database } from "../store.ts";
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

export async function setRunNote(db: Database, id: string, note: string): Promise<void> {
  await db.update(experiments).set({ note }).where(eq(experiments.id, id));
}

/** Leaves an unfinished run as it is: work must not go on out of sight. */
export async function setArchived(db: Database, id: string, archived: boolean): Promise<void> {
  await db
    .update(experiments)
    .set({ archived })
    .where(and(eq(experiments.id, id), not(isUnfinished)));
}
