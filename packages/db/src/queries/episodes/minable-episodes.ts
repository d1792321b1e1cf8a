import { builtInSuites } from "@tandem/core/environments";
import { testOnlyTasks } from "@tandem/core/learning";
import { and, desc, notInArray, sql } from "drizzle-orm";
import { episodes, isBeforeTestSeeds } from "../../schema/stages.ts";
import { workerSuites } from "../../schema/suites.ts";
import type { Database } from "../../store.ts";

const MOST_LISTED = 5_000;

export type MinableEpisode = Pick<
  typeof episodes.$inferSelect,
  "id" | "task" | "seed" | "reward" | "harm" | "stepCount" | "blob"
>;

/** The newest episodes that are part of no test, newest first. */
export async function listMinableEpisodes(db: Database): Promise<MinableEpisode[]> {
  // Every version counts, since a job stays held out when no worker has its app.
  const versions = await db.select({ suite: workerSuites.definition }).from(workerSuites);
  const heldOut = testOnlyTasks([...builtInSuites(), ...versions.map(({ suite }) => suite)]);
  const { id, task, seed, reward, harm, stepCount, blob } = episodes;
  return db
    .select({ id, task, seed, reward, harm, stepCount, blob })
    .from(episodes)
    .where(
      and(
        isBeforeTestSeeds(seed),
        // These do not show what the actions lead to.
        notInArray(episodes.ending, ["page-failed", "vetoed"]),
        sql`${task} <> all(${sql.param(heldOut)})`,
      ),
    )
    .orderBy(desc(episodes.createdAt), desc(id))
    .limit(MOST_LISTED);
}
