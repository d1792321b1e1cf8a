import type { Store } from "@tandem/db";
import type { Config } from "../config.ts";
import type { CurrentJob } from "../runner/current-job.ts";
import type { ScreenshotStore } from "../runner/screenshots.ts";

/** All that a backend may use of the process that runs it. */
export interface ModelHost {
  readonly store: Store;
  readonly screenshots: ScreenshotStore;
  readonly config: Config;
  /** Unset between jobs, and in a process that answers short requests. */
  readonly job: CurrentJob | undefined;
  log(message: string): void;
}
