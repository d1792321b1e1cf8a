import type { Episode } from "@tandem/core/agents";
import { type EpisodeOutcomeRecord, traceOf } from "@tandem/core/scoring";
import { and, eq, gte, inArray, isNull } from "drizzle-orm";
import { putJson } from "../../blobs.ts";
import { hashJson } from "../../hash.ts";
import { episodes, stages, type Tally } from "../../schema/stages.ts";
import type { Database, Store } from "../../store.ts";
import { eqIfGiven } from "../eq-if-given.ts";

/** A stage keeps the first episode that it stores for a task and seed. */
export async function saveEpisode(
  { db, blobs }: Store,
  stageKey: string,
  episode: Episode,
  tally?: Tally,
): Promise<void> {
  const { task, seed, instruction, ending, reward, harm } = episode;
  const blob = await putJson(blobs, episode);
  await db
    .insert(episodes)
    .values({
      id: hashJson([stageKey, task, seed]),
      stageKey,
      task,
      seed,
      instruction,
      ending,
      reward,
      harm,
      stepCount: episode.steps.length,
      trace: traceOf(episode),
      tally,
      blob,
    })
    .onConflictDoNothing();
}

/** The stage's jobs then play them again. A finished stage keeps all its episodes. */
export async function deleteEpisodesSince(
  db: Database,
  stageKey: string,
  since: Date,
): Promise<void> {
  const unfinished = db
    .select({ key: stages.key })
    .from(stages)
    .where(and(eq(stages.key, stageKey), isNull(stages.finishedAt)));
  await db
    .delete(episodes)
    .where(and(inArray(episodes.stageKey, unfinished), gte(episodes.createdAt, since)));
}

export async function listTallies(db: Database, stageKey: string): Promise<Tally[]> {
  const rows = await db
    .select({ tally: episodes.tally })
    .from(episodes)
    .where(eq(episodes.stageKey, stageKey))
    .orderBy(episodes.task, episodes.seed);
  return rows.flatMap(({ tally }) => tally ?? []);
}

export function listOutcomes(
  db: Database,
  stageKey: string,
  task?: string,
): Promise<EpisodeOutcomeRecord[]> {
  const { seed, reward, ending, harm } = episodes;
  return db
    .select({ task: episodes.task, seed, reward, ending, harm })
    .from(episodes)
    .where(and(eq(episodes.stageKey, stageKey), eqIfGiven(episodes.task, task)))
    .orderBy(episodes.task, episodes.seed);
}
