import { mismatches, type StageFingerprint } from "@tandem/core/experiments";
import { listJobStates, listRunningOn } from "@tandem/db";
import type { SchedulerContext } from "./context.ts";
import type { IdleWatch } from "./idle-watch.ts";

/** The recipe is to stop without failing: its experiment was cancelled, or the worker is stopping. */
export class Interruption extends Error {}

/** One start of a run's recipe. */
export interface RecipeRun {
  experimentId: string;
  /** Aborts when the recipe has ended. */
  over: AbortSignal;
  activity: IdleWatch;
}

interface OpenStage {
  key: string;
  title: string;
  operation: string;
  fingerprint: StageFingerprint;
}

/** Waits until all of a stage's jobs have succeeded, or this worker no longer matches its fingerprint. */
export async function awaitJobs(
  { store, worker, logger, stopping, stageWatch, fingerprints }: SchedulerContext,
  { experimentId, over, activity }: RecipeRun,
  { key, title, operation, fingerprint }: OpenStage,
): Promise<void> {
  const unfinished = (await listJobStates(store.db, key)).filter(
    ({ status }) => status !== "succeeded",
  );
  // Workers look for jobs by themselves too, so a queue that is down only delays the run.
  await store.queues
    .sendJobs(unfinished.map((job) => ({ ...job, operation })))
    .catch((error: unknown) => logger.error({ err: error }, "Cannot send a stage's jobs"));

  const isOutdated = (): boolean => mismatches(fingerprint, fingerprints.current).length > 0;
  const wait = { experimentId, key, isOver: () => over.aborted || isOutdated() };
  try {
    for (;;) {
      // Listening starts before the query, so that no job ends unnoticed between the two.
      const news = stageWatch.next(wait);
      const [jobs, running] = await Promise.all([
        listJobStates(store.db, key),
        listRunningOn(store.db, worker, [experimentId]),
      ]);
      if (stopping.aborted || over.aborted || running.length === 0) throw new Interruption();
      const failed = jobs.find(({ status }) => status === "failed");
      if (failed) throw new Error(`${title}: ${failed.error}`);
      if (isOutdated() || jobs.every(({ status }) => status === "succeeded")) return;
      await activity.waiting(news);
    }
  } finally {
    stageWatch.wake((each) => each === wait);
  }
}
