import { restoreRun } from "@tandem/core/recipes";
import {
  endExperiment,
  isConnectionError,
  loadPinnedNames,
  recordSoftware,
  startExperiment,
} from "@tandem/db";
import { causeOf } from "./cause.ts";
import { durableLab } from "./durable-lab.ts";
import type { Orchestra } from "./orchestra.ts";
import { Interruption } from "./run-stage.ts";
import { software } from "./software.ts";

/** Runs an experiment's recipe from its first line. Finished stages answer at once. */
export async function runExperiment(orchestra: Orchestra, id: string): Promise<void> {
  const { db } = orchestra.store;
  const experiment = await startExperiment(db, id);
  if (!experiment) return;
  await recordSoftware(db, experiment, software);
  const logger = orchestra.logger.child({ experiment: id });
  logger.info("Experiment started");

  // Ends the waits of stages that run beside one that has failed.
  const over = new AbortController();
  try {
    const lab = durableLab(orchestra, experiment, over.signal);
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
