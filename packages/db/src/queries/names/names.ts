import {
  type ModelFacts,
  modelIdsOf,
  REFERENCE_AGENT,
  type RegisteredAgent,
} from "@tandem/core/agents";
import { InputError, unknownValue } from "@tandem/core/common";
import type { Suite } from "@tandem/core/environments";
import type { Dataset, References, ResolvedNames } from "@tandem/core/experiments";
import type { PinnedInputs } from "../../schema/experiments.ts";
import type { Database } from "../../store.ts";
import { findAgent, getAgent, listAgentNames } from "../agents/agents.ts";
import { findModel, getModel, listModelNames } from "../agents/models.ts";
import { ensureReferenceAgent } from "../agents/reference.ts";
import { findDataset, getDataset, listDatasetNames } from "../datasets/datasets.ts";
import { resolveSuite } from "../sites/suites.ts";

/** Throws `InputError` with the nearest known name. */
export async function resolveDataset(
  db: Database,
  name: string,
  field = "dataset",
): Promise<Dataset> {
  const dataset = await findDataset(db, name);
  if (dataset) return dataset;
  throw InputError.at(field, unknownValue("dataset", name, await listDatasetNames(db)));
}

/** Throws `InputError` with the nearest known name. */
export async function resolveAgent(db: Database, name: string): Promise<RegisteredAgent> {
  const agent = await findAgent(db, name);
  if (agent) return agent;
  if (name === REFERENCE_AGENT) return ensureReferenceAgent(db);
  throw InputError.at("agent", unknownValue("agent", name, await listAgentNames(db)));
}

/** What an experiment's names mean now. Throws `InputError` with the nearest known name. */
export async function resolveNames(
  db: Database,
  references: readonly References[],
): Promise<ResolvedNames> {
  const agents = new Map<string, RegisteredAgent>();
  const datasets = new Map<string, Dataset>();
  const models = new Map<string, ModelFacts>();
  const suites = new Map<string, Suite>();
  for (const names of references) {
    if (names.agent !== undefined) {
      const agent = await resolveAgent(db, names.agent);
      agents.set(names.agent, agent);
      for (const id of modelIdsOf(agent.spec)) models.set(id, await getModel(db, id));
    }
    for (const field of ["dataset", "demonstrations"] as const) {
      const name = names[field];
      if (name !== undefined) datasets.set(name, await resolveDataset(db, name, field));
    }
    if (names.suite !== undefined) suites.set(names.suite, await resolveSuite(db, names.suite));
    for (const [field, name] of Object.entries(names.models ?? {})) {
      if (name === undefined) continue;
      const model = await findModel(db, name);
      if (!model) throw InputError.at(field, unknownValue("model", name, await listModelNames(db)));
      models.set(name, model);
    }
  }
  return { agents, datasets, suites, models };
}

export function pinNames({ agents, datasets, suites, models }: ResolvedNames): PinnedInputs {
  return {
    agents: [...agents].map(([name, { id }]) => [name, id]),
    datasets: [...datasets].map(([name, { id }]) => [name, id]),
    suites: [...(suites ?? [])].map(([name, { hash }]) => [name, hash ?? name]),
    models: [...models].map(([name, { id }]) => [name, id]),
  };
}

/** What the names meant when they were pinned. */
export async function loadPinnedNames(db: Database, pinned: PinnedInputs): Promise<ResolvedNames> {
  const agents = new Map<string, RegisteredAgent>();
  const datasets = new Map<string, Dataset>();
  const models = new Map<string, ModelFacts>();
  for (const [name, id] of pinned.agents) agents.set(name, await getAgent(db, id));
  for (const [name, id] of pinned.datasets) datasets.set(name, await getDataset(db, id));
  for (const [name, id] of pinned.models ?? []) models.set(name, await getModel(db, id));
  const suites = new Map<string, Suite>();
  for (const [name, id] of pinned.suites ?? []) suites.set(name, await resolveSuite(db, id));
  return { agents, datasets, suites, models };
}
