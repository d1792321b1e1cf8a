import type { LiveScreen } from "@tandem/core/gui";
import { and, desc, eq, ne, notExists, sql } from "drizzle-orm";
import { jobs, liveScreens, stages } from "../../schema/stages.ts";
import type { Database } from "../../store.ts";
import { isHeld } from "./jobs.ts";
import { stagesOf } from "./stage-views.ts";

/** A stage shows one job until that ends, so that a watcher can follow its episodes. */
export async function saveLiveScreen(
  db: Database,
  { id: jobId, stageKey }: { id: string; stageKey: string },
  shown: LiveScreen,
): Promise<void> {
  const another = db
    .select({ id: jobs.id })
    .from(jobs)
    .where(and(eq(jobs.id, liveScreens.jobId), ne(jobs.id, jobId), isHeld));
  await db
    .insert(liveScreens)
    .values({ stageKey, jobId, shown })
    .onConflictDoUpdate({
      target: liveScreens.stageKey,
      set: { jobId, shown, shownAt: sql`now()` },
      setWhere: notExists(another),
    });
}

export interface WatchedStage {
  key: string;
  title: string;
  operation: string;
  input: unknown;
  isPlaying: boolean;
  shown: LiveScreen;
}

/** The first of a run's unfinished stages that has shown a screen, or else the last to show one. */
export async function findWatchedStage(
  db: Database,
  experimentId: string,
): Promise<WatchedStage | undefined> {
  const own = stagesOf(db, experimentId);
  const { key, operation, input } = stages;
  const isPlaying = sql<boolean>`${stages.finishedAt} is null`;
  const [stage] = await db
    .select({ key, operation, input, title: own.title, isPlaying, shown: liveScreens.shown })
    .from(liveScreens)
    .innerJoin(own, eq(own.stageKey, liveScreens.stageKey))
    .innerJoin(stages, eq(key, liveScreens.stageKey))
    .orderBy(sql`case when ${isPlaying} then ${own.position} end`, desc(liveScreens.shownAt))
    .limit(1);
  return stage;
}
