import type { AgentSpec } from "@tandem/core/agent";
import { promptIn } from "@tandem/core/chat";
import { type Database, getModel } from "@tandem/db";

/** Whether any of an agent's models is shown screenshots, which must then be taken even if none is to be kept. */
export async function looksAtPixels(
  db: Database,
  { planner, grounder, guidance }: AgentSpec,
): Promise<boolean> {
  const ids = [planner, grounder, guidance?.critic].flatMap((id) => id ?? []);
  const models = await Promise.all(ids.map((id) => getModel(db, id)));
  return models.some((model) => (promptIn(model)?.screenshot ?? "none") !== "none");
}
