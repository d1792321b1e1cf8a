import { pairedDifference } from "../comparison.ts";
import type { Metric } from "../metric.ts";
import type { Item } from "../score.ts";
import type { Board } from "./board.ts";

/**
 * The paired difference of two results on a board. An own suite's few tasks are all that its team
 * asks about, and no sample of others, so there each episode is resampled by itself.
 */
export function differenceOn(
  board: Board,
  after: readonly Item[],
  before: readonly Item[],
): Metric {
  if (board.kind !== "suite") return pairedDifference(after, before);
  return pairedDifference(after, before, { resample: board.suiteHash ? "live-episodes" : "tasks" });
}
