import { type Episode, episodeSchema } from "@tandem/core/agents";
import { and, eq, gte, inArray } from "drizzle-orm";
import { getJson } from "../../blobs.ts";
import { episodes } from "../../schema/stages.ts";
import type { Store } from "../../store.ts";

/** The episodes of a stage, on these tasks and seeds, that earned at least `reward`. */
export async function readRewardedEpisodes(
  { db, blobs }: Store,
  stageKey: string,
  { tasks, seeds }: { tasks: string[]; seeds: number[] },
  reward: number,
): Promise<Episode[]> {
  const rows = await db
    .select({ blob: episodes.blob })
    .from(episodes)
    .where(
      and(
        eq(episodes.stageKey, stageKey),
        inArray(episodes.task, tasks),
        inArray(episodes.seed, seeds),
        gte(episodes.reward, reward),
      ),
    )
    .orderBy(episodes.task, episodes.seed);
  return Promise.all(rows.map(({ blob }) => getJson(blobs, blob, episodeSchema)));
}
