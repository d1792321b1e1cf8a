import { restoreRun } from "@tandem/core/experiments";
import {
  claimRecipe,
  clearRecipeAttempts,
  type Experiment,
  endExperiment,
  isConnectionError,
  loadPinnedNames,
  recordSoftware,
  releaseRecipe,
  startExperiment,
} from "@tandem/db";
import { MAX_ATTEMPTS } from "./attempt.ts";
import { causeOf } from "./cause.ts";
import type { SchedulerContext } from "./context.ts";
import { durableLab } from "./durable-lab.ts";
import { IdleWatch } from "./idle-watch.ts";
import { software } from "./software.ts";
import { Interruption } from "./stage-jobs.ts";
import { requireSuites } from "./suite-holders.ts";

/**
 * Runs an experiment's recipe, unless another worker does. `onIdle` is called once it has come to
 * wait for jobs, which a recipe that kills its worker never does: each start replays the fatal part.
 */
export async function runExperiment(
  scheduler: SchedulerContext,
  id: string,
  onIdle?: () => void,
): Promise<void> {
  const { store, worker, stopping } = scheduler;
  const claimed = stopping.aborted ? undefined : await claimRecipe(store.db, id, worker);
  if (!claimed) return;
  const activity = new IdleWatch();
  activity.idle
    .then(() => clearRecipeAttempts(store.db, id, worker))
    .catch((error: unknown) => scheduler.logger.error({ err: error }, "The database failed"))
    .finally(onIdle);
  try {
    if (claimed.attempts > MAX_ATTEMPTS) {
      const error = `Its worker died ${MAX_ATTEMPTS} times in a row while running its recipe. The machine may have too little memory for it, and the worker's log may say more.`;
      await endExperiment(store.db, id, { status: "failed", error });
      return;
    }
    const experiment = await startExperiment(store.db, id);
    if (experiment) await runRecipe(scheduler, experiment, activity);
  } finally {
    await releaseRecipe(store.db, id, worker);
  }
}

/** From its first line. Finished stages answer at once. */
async function runRecipe(
  scheduler: SchedulerContext,
  experiment: Experiment,
  activity: IdleWatch,
): Promise<void> {
  const { db } = scheduler.store;
  const { id } = experiment;
  await recordSoftware(db, experiment, software);
  scheduler.fingerprints.refresh();
  const logger = scheduler.logger.child({ experiment: id });
  logger.info("Experiment started");

  // Ends the waits of stages that run beside one that has failed.
  const over = new AbortController();
  try {
    const lab = durableLab(scheduler, experiment, {
      experimentId: id,
      over: over.signal,
      activity,
    });
    await requireSuites(db, experiment, scheduler.worker);
    const names = await loadPinnedNames(db, experiment.inputs);
    const { agent, metrics } = await restoreRun(experiment).run(lab, names);
    await endExperiment(db, id, { status: "succeeded", agent, metrics });
    logger.info({ status: "succeeded" }, "Experiment ended");
  } catch (error) {
    if (error instanceof Interruption) {
      logger.info({ status: "interrupted" }, "Experiment ended");
      return;
    }
    // The run is not at fault. It stays unfinished, and the reconciler sends it again.
    if (isConnectionError(error)) throw error;
    logger.error({ err: error, status: "failed" }, "Experiment ended");
    await endExperiment(db, id, { status: "failed", error: causeOf(error) });
  } finally {
    over.abort();
  }
}
