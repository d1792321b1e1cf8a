import type { Episode } from "@tandem/core/agents";
import { and, eq, inArray, isNotNull, isNull, lt, type SQL, sql } from "drizzle-orm";
import { hashJson } from "../../hash.ts";
import { type EpisodeProgress, outsideEpisodes } from "../../schema/outside.ts";
import { stages } from "../../schema/stages.ts";
import type { Database, Store } from "../../store.ts";
import { completeEntry, lockEntry, OUTSIDE_OPERATION } from "../boards/entries.ts";
import { lockNames } from "../names/free-name.ts";
import { saveEpisode } from "./episodes.ts";

export type OutsideEpisode = typeof outsideEpisodes.$inferSelect;

export const IDLE_MINUTES = 5;
const idleLimit = sql`now() + ${IDLE_MINUTES} * interval '1 minute'`;

const isOpen = isNotNull(outsideEpisodes.expiresAt);
const openWithId = (id: string): SQL | undefined => and(eq(outsideEpisodes.id, id), isOpen);

/** Returns its id. Hold `lockOpenEpisodesOf`, so that no other start takes its task and seed. */
export async function reserveOutsideEpisode(
  db: Database,
  episode: Omit<OutsideEpisode, "id" | "worker" | "progress" | "withdrawal" | "expiresAt">,
): Promise<string> {
  const id = hashJson([episode.stageKey, episode.task, episode.seed]);
  await db.insert(outsideEpisodes).values({ ...episode, id, expiresAt: idleLimit });
  return id;
}

/** Frees the seed of an episode whose page never opened, of which the agent has seen nothing. */
export async function releaseOutsideEpisode(db: Database, id: string): Promise<void> {
  await db.delete(outsideEpisodes).where(and(openWithId(id), isNull(outsideEpisodes.worker)));
}

/** Forgets an episode in progress, and so frees its seed. False if it was over. */
export async function withdrawOutsideEpisode(db: Database, id: string): Promise<boolean> {
  const rows = await db
    .delete(outsideEpisodes)
    .where(openWithId(id))
    .returning({ id: outsideEpisodes.id });
  return rows.length > 0;
}

/** Keeps the cause for its agent's next step. If none comes, its seed is freed all the same. */
export async function noteWithdrawal(db: Database, id: string, withdrawal: string): Promise<void> {
  await db.update(outsideEpisodes).set({ withdrawal }).where(openWithId(id));
}

export async function findOutsideEpisode(
  db: Database,
  id: string,
): Promise<OutsideEpisode | undefined> {
  return (await db.select().from(outsideEpisodes).where(eq(outsideEpisodes.id, id)))[0];
}

async function openIds(db: Database, which: SQL): Promise<string[]> {
  const { id } = outsideEpisodes;
  const rows = await db.select({ id }).from(outsideEpisodes).where(and(isOpen, which));
  return rows.map((row) => row.id);
}

export function listOpenEpisodeIds(db: Database, among: string[]): Promise<string[]> {
  return openIds(db, inArray(outsideEpisodes.id, among));
}

/** Within a transaction, until whose end the owner's other starts wait. Returns the open ids. */
export async function lockOpenEpisodesOf(db: Database, owner: string): Promise<string[]> {
  await lockNames(db, `episodes of ${owner}`);
  return openIds(db, eq(outsideEpisodes.owner, owner));
}

/** Also gives the agent its time again. False when the episode is over. */
export async function recordProgress(
  db: Database,
  id: string,
  changes: { progress: EpisodeProgress; worker: string; maxSteps: number },
): Promise<boolean> {
  const rows = await db
    .update(outsideEpisodes)
    .set({ ...changes, expiresAt: idleLimit })
    .where(openWithId(id))
    .returning({ id: outsideEpisodes.id });
  return rows.length > 0;
}

/** Stores it if it is kept, and has its entry scored if it was the last. False if it was over. */
export function endOutsideEpisode(
  store: Store,
  { id, stageKey, entryId, kept }: OutsideEpisode,
  episode: Episode,
): Promise<boolean> {
  if (!kept) return withdrawOutsideEpisode(store.db, id);
  return store.db.transaction(async (db) => {
    const entry = entryId === null ? undefined : await lockEntry(db, entryId);
    const ended = await db
      .update(outsideEpisodes)
      .set({ expiresAt: null, progress: null })
      .where(openWithId(id))
      .returning({ id: outsideEpisodes.id });
    if (ended.length === 0) return false;
    await db
      .insert(stages)
      .values({ key: stageKey, operation: OUTSIDE_OPERATION, input: {}, finishedAt: sql`now()` })
      .onConflictDoNothing();
    await saveEpisode({ ...store, db }, stageKey, episode);
    if (entry) await completeEntry({ ...store, db }, entry);
    return true;
  });
}

async function forfeit(
  store: Store,
  which: SQL,
  end: Pick<Episode, "ending" | "failure">,
): Promise<void> {
  for (const row of await store.db.select().from(outsideEpisodes).where(and(isOpen, which))) {
    if (row.withdrawal !== null) await withdrawOutsideEpisode(store.db, row.id);
    else if (row.progress)
      await endOutsideEpisode(store, row, { ...row.progress, ...end, reward: 0 });
    else await releaseOutsideEpisode(store.db, row.id);
  }
}

/** An episode that its agent has left counts as failed, or leaving would undo a bad start. */
export function expireOutsideEpisodes(store: Store): Promise<void> {
  const failure = `No step came for ${IDLE_MINUTES} minutes.`;
  return forfeit(store, lt(outsideEpisodes.expiresAt, sql`now()`), { ending: "stuck", failure });
}

/** It counts as failed, like one that has expired. */
export function abandonOutsideEpisode(store: Store, id: string): Promise<void> {
  const failure = "Its agent closed it.";
  return forfeit(store, eq(outsideEpisodes.id, id), { ending: "stuck", failure });
}

/** For the workers that a condition on their id picks. */
export function failOutsideEpisodesOf(
  store: Store,
  picks: (worker: SQL) => SQL,
  failure: string,
): Promise<void> {
  const { worker } = outsideEpisodes;
  const which = sql`${isNotNull(worker)} and ${picks(sql`${worker}`)}`;
  return forfeit(store, which, { ending: "page-failed", failure });
}
