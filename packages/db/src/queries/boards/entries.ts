import { InputError } from "@tandem/core/common";
import { rankedSeedsOf } from "@tandem/core/environments";
import { suiteBoard } from "@tandem/core/scoring";
import { desc, eq, sql } from "drizzle-orm";
import { hashJson } from "../../hash.ts";
import { entries, outsideEpisodes } from "../../schema/outside.ts";
import type { Database, Store } from "../../store.ts";
import { describeAuthor } from "../accounts/authors.ts";
import { listOutcomes } from "../episodes/episodes.ts";
import { lockNames } from "../names/free-name.ts";
import { onlyRow } from "../only-row.ts";
import { submitSystemRun } from "../runs/submission.ts";
import { requestStage } from "../scheduling/stages.ts";

export type Entry = typeof entries.$inferSelect;

/** Names the stages that hold clients' episodes. No job runs it. */
export const OUTSIDE_OPERATION = "playOutside";

/**
 * Gives the name's unfinished entry on that board, if it has one, so that a bad start cannot be
 * dropped for a better one. Throws `InputError` if the name is someone else's.
 */
export function openEntry(db: Database, entry: typeof entries.$inferInsert): Promise<Entry> {
  const boardOf = ({ suite, protocol }: typeof entry): string =>
    hashJson(suiteBoard(suite, protocol));
  return db.transaction(async (transaction) => {
    await lockNames(transaction, `entry ${entry.name}`);
    const earlier = await transaction.select().from(entries).where(eq(entries.name, entry.name));
    const own = earlier.filter(({ owner }) => owner === entry.owner);
    const [another] = own.length > 0 ? [] : earlier;
    if (another) {
      const holder = await describeAuthor(transaction, { ...another, name: another.submittedBy });
      throw InputError.at("name", `${holder} enters under this name. Choose another.`);
    }
    const unfinished = own.find((each) => !each.completedAt && boardOf(each) === boardOf(entry));
    return (
      unfinished ??
      onlyRow(await transaction.insert(entries).values(entry).returning(), "new entry")
    );
  });
}

export async function findEntry(db: Database, id: string): Promise<Entry | undefined> {
  return (await db.select().from(entries).where(eq(entries.id, id)))[0];
}

/** Newest first. */
export function listEntries(db: Database): Promise<Entry[]> {
  return db.select().from(entries).orderBy(desc(entries.createdAt));
}

/** Within a transaction. Episodes that end together take turns, so that one sees that it is the last. */
export async function lockEntry(db: Database, id: string): Promise<Entry> {
  const rows = await db.select().from(entries).where(eq(entries.id, id)).for("no key update");
  return onlyRow(rows, `entry ${id}`);
}

interface EntryState {
  /** The tasks and seeds that have not been started. */
  remaining: { task: string; seed: number }[];
  /** The ids of its episodes in progress. */
  open: string[];
}

export async function entryStateOf(db: Database, { id, suite }: Entry): Promise<EntryState> {
  const { task, seed, expiresAt } = outsideEpisodes;
  const started = await db
    .select({ id: outsideEpisodes.id, task, seed, expiresAt })
    .from(outsideEpisodes)
    .where(eq(outsideEpisodes.entryId, id));
  const taken = new Set(started.map((each) => `${each.seed} ${each.task}`));
  const seeds = rankedSeedsOf(suite);
  const all = suite.tasks.flatMap((name) => seeds.map((own) => ({ task: name, seed: own })));
  return {
    remaining: all.filter((each) => !taken.has(`${each.seed} ${each.task}`)),
    open: started.filter((each) => each.expiresAt !== null).map((each) => each.id),
  };
}

/** Queues the run that scores and ranks an entry, once every ranked seed has been played. */
export async function completeEntry(store: Store, entry: Entry): Promise<void> {
  const { db } = store;
  const { id, name, suite, protocol, declared, owner, submittedBy } = entry;
  const outcomes = await listOutcomes(db, id);
  if (outcomes.length < suite.tasks.length * rankedSeedsOf(suite).length) return;

  const { difficulties } = suite;
  const settings = {
    board: suiteBoard(suite, protocol),
    protocol,
    declared,
    outcomes,
    difficulties,
  };
  const run = await submitSystemRun(
    store,
    { name, systemRecipe: "entry", settings, targetId: suite.hash ?? suite.name },
    { owner, name: submittedBy },
  );
  await requestStage(db, {
    experimentId: run.id,
    position: 0,
    scope: "",
    title: `${name} plays over REST`,
    key: id,
    operation: OUTSIDE_OPERATION,
    input: {},
  });
  await db
    .update(entries)
    .set({ experimentId: run.id, completedAt: sql`now()` })
    .where(eq(entries.id, id));
}
