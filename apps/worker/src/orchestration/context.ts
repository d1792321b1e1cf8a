import type { Store } from "@tandem/db";
import type { Logger } from "pino";
import type { Config } from "../config.ts";
import type { Fingerprints } from "./fingerprints.ts";
import type { WorkerHealth } from "./health.ts";
import type { StageWatch } from "./stage-watch.ts";

/** What the queue's process shares between its recipes and its jobs. */
export interface SchedulerContext {
  store: Store;
  config: Config;
  /** This worker's id. */
  worker: string;
  logger: Logger;
  /** Aborts when the worker is stopping. */
  stopping: AbortSignal;
  fingerprints: Fingerprints;
  stageWatch: StageWatch;
  health: WorkerHealth;
  /** Whether some job is on its last attempt here. */
  lastAttempt: { isUnderWay: boolean };
}
