import { type AgentSpec, modelIdsOf } from "@tandem/core/agents";
import { type Database, getModel, type Model } from "@tandem/db";

/** An agent's models, if all of them can run outside the lab. */
export async function portableModels(db: Database, spec: AgentSpec): Promise<Model[] | undefined> {
  const models = await Promise.all(modelIdsOf(spec).map((id) => getModel(db, id)));
  return models.every(({ backend }) => backend === "compact") ? models : undefined;
}
