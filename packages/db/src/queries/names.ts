import type { RegisteredAgent } from "@tandem/core/agent";
import { InputError, unknownValue } from "@tandem/core/common";
import type { Dataset } from "@tandem/core/lab";
import type { References, ResolvedNames } from "@tandem/core/recipes";
import type { PinnedInputs } from "../schema/index.ts";
import type { Database } from "../store.ts";
import { findAgent, getAgent, listAgentNames } from "./agents.ts";
import { findDataset, getDataset, listDatasetNames } from "./datasets.ts";

/** Throws `InputError` with the nearest known name. */
export async function resolveDataset(db: Database, name: string): Promise<Dataset> {
  const dataset = await findDataset(db, name);
  if (dataset) return dataset;
  throw InputError.at("dataset", unknownValue("dataset", name, await listDatasetNames(db)));
}

/** What an experiment's names mean now. Throws `InputError` with the nearest known name. */
export async function resolveNames(
  db: Database,
  references: readonly References[],
): Promise<ResolvedNames> {
  const agents = new Map<string, RegisteredAgent>();
  const datasets = new Map<string, Dataset>();
  for (const names of references) {
    if (names.agent !== undefined) {
      const agent = await findAgent(db, names.agent);
      if (!agent)
        throw InputError.at("agent", unknownValue("agent", names.agent, await listAgentNames(db)));
      agents.set(names.agent, agent);
    }
    if (names.dataset !== undefined) {
      datasets.set(names.dataset, await resolveDataset(db, names.dataset));
    }
  }
  return { agents, datasets };
}

export function pinNames({ agents, datasets }: ResolvedNames): PinnedInputs {
  return {
    agents: [...agents].map(([name, { id }]) => [name, id]),
    datasets: [...datasets].map(([name, { id }]) => [name, id]),
  };
}

/** What the names meant when they were pinned. */
export async function loadPinnedNames(db: Database, pinned: PinnedInputs): Promise<ResolvedNames> {
  const agents = new Map<string, RegisteredAgent>();
  const datasets = new Map<string, Dataset>();
  for (const [name, id] of pinned.agents) agents.set(name, await getAgent(db, id));
  for (const [name, id] of pinned.datasets) datasets.set(name, await getDataset(db, id));
  return { agents, datasets };
}
