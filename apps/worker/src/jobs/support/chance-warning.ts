import { addHitCounts, type HitCounts, nearChanceWarning } from "@tandem/core/llm";
import { addLogOnce, listWaitingExperimentIds } from "@tandem/db";
import type { StageContext } from "../handler.ts";

/** Warns a stage's runs if its jobs' points hit `what` no more often than chance would. */
export async function warnOfChance(
  { store: { db }, stageKey }: StageContext,
  results: readonly { aim?: HitCounts }[],
  what: string,
): Promise<void> {
  const warning = nearChanceWarning(addHitCounts(results.map(({ aim }) => aim)), what);
  if (!warning) return;
  for (const id of await listWaitingExperimentIds(db, stageKey))
    await addLogOnce(db, id, "warning", warning);
}
