import { addLog, hasJob, type LogLevel, listWaitingExperimentIds } from "@tandem/db";
import type { SchedulerContext } from "./context.ts";

/** Writes to the log of every run that waits for a job, or else to the worker's own. */
export async function logToRuns(
  { store: { db }, logger }: SchedulerContext,
  job: { id: string; stageKey: string },
  level: LogLevel,
  line: string,
): Promise<void> {
  try {
    // Its stage may have been deleted, and made anew for other runs.
    if (!(await hasJob(db, job.id))) return;
    for (const id of await listWaitingExperimentIds(db, job.stageKey))
      await addLog(db, id, level, line);
  } catch (error) {
    logger.error({ err: error, job: job.id, line }, "Cannot write to a run's log");
  }
}
