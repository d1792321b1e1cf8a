import type { Suite } from "./suite.ts";

/** A suite that is read from a worker's files, so that the lab knows it only from that worker. */
export interface WorkerSuite extends Omit<Suite, "hash" | "site"> {
  /** Changes with whatever makes its scores incomparable, and then it has a new leaderboard. */
  version: string;
}

/** What a worker tells the lab of one kind's suites. */
export interface SuiteOffer {
  isReading: boolean;
  suites: { name: string; hash: string }[];
  /** Why others are missing, in the user's words. */
  problems: string[];
}
