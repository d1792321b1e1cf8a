import { restoreRun } from "@tandem/core/recipes";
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
import { Activity } from "./activity.ts";
import { MAX_ATTEMPTS } from "./attempt.ts";
import { causeOf } from "./cause.ts";
import { durableLab } from "./durable-lab.ts";
import type { Orchestra } from "./orchestra.ts";
import { software } from "./software.ts";
import { Interruption } from "./stage-jobs.ts";

/**
 * Runs an experiment's recipe, unless another worker does. `onRest` is called once it has come to
 * wait for jobs, which a recipe that kills its worker never does: each start replays the fatal part.
 */
export async function runExperiment(
  orchestra: Orchestra,
  id: string,
  onRest?: () => void,
): Promise<void> {
  const { store, worker, stopping } = orchestra;
  const claimed = stopping.aborted ? undefined : await claimRecipe(store.db, id, worker);
  if (!claimed) return;
  const activity = new Activity();
  activity.rested
    .then(() => clearRecipeAttempts(store.db, id, worker))
    .catch((error: unknown) => orchestra.logger.error({ err: error }, "The database failed"))
    .finally(onRest);
  try {
    if (claimed.attempts > MAX_ATTEMPTS) {
      const error = `Its worker died ${MAX_ATTEMPTS} times in a row while running its recipe. The machine may have too little memory for it, and the worker's log may say more.`;
      await endExperiment(store.db, id, { status: "failed", error });
      return;
    }
    const experiment = await startExperiment(store.db, id);
    if (experiment) await runRecipe(orchestra, experiment, activity);
  } finally {
    await releaseRecipe(store.db, id, worker);
  }
}

/** From its first line. Finished stages answer at once. */
async function runRecipe(
  orchestra: Orchestra,
  experiment: Experiment,
  activity: Activity,
): Promise<void> {
  const { db } = orchestra.store;
  const { id } = experiment;
  await recordSoftware(db, experiment, software);
  orchestra.fingerprints.refresh();
  const logger = orchestra.logger.child({ experiment: id });
  logger.info("Experiment started");

  // Ends the waits of stages that run beside one that has failed.
  const over = new AbortController();
  try {
    const lab = durableLab(orchestra, experiment, {
      experimentId: id,
      over: over.signal,
      activity,
    });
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
