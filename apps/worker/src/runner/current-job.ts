import type { JobAssignment } from "./messages.ts";
import type { ScreenFeed } from "./screen-feed.ts";

/** The job that a runner has in hand. */
export interface CurrentJob extends Pick<JobAssignment, "stageKey" | "mayPlay" | "sites"> {
  /** The same whatever code runs the stage, so ids and seeds derive from this and not from its key. */
  requestKey: string;
  /** The GPUs that it has to itself, as CUDA_VISIBLE_DEVICES lists them. */
  devices: readonly string[];
  /** Aborts when the job is to stop. */
  signal: AbortSignal;
  /** Shows what it plays on the pages of those experiments that wait for it. */
  feed?: ScreenFeed;
  /** Writes to the log of every experiment that waits for this job. */
  warn(message: string): void;
}
