import { type Aim, addAims, nearChanceWarning } from "@tandem/core/endpoints";
import { addLogOnce, listWaitingExperimentIds } from "@tandem/db";
import type { StageContext } from "../handler.ts";

/** Warns a stage's runs if its jobs' points hit `what` no more often than chance would. */
export async function warnOfChance(
  { store: { db }, stageKey }: StageContext,
  results: readonly { aim?: Aim }[],
  what: string,
): Promise<void> {
  const warning = nearChanceWarning(addAims(results.map(({ aim }) => aim)), what);
  if (!warning) return;
  for (const id of await listWaitingExperimentIds(db, stageKey))
    await addLogOnce(db, id, "warning", warning);
}
