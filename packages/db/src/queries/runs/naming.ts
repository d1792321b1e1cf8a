import type { AgentSpec, RegisteredAgent } from "@tandem/core/agents";
import { importSettingsSchema } from "@tandem/core/experiments";
import { eq } from "drizzle-orm";
import { experiments } from "../../schema/experiments.ts";
import type { Database } from "../../store.ts";
import { registerAgent } from "../agents/agents.ts";
import { nameDataset } from "../datasets/datasets.ts";
import { freeName, lockNames, stemOf } from "../names/free-name.ts";
import { readCurrentName } from "../names/name-states.ts";
import { listNamingRuns } from "../names/taken-names.ts";
import { listVersions } from "../names/versions.ts";
import type { Experiment } from "./experiments.ts";
import { addLogOnce } from "./logs.ts";

// How a run gives names. Where one was taken, its log says what became of it. A name that was
// changed after the run's submission is given in its new form, so that a resumed run adds no copy.

async function logVersion(
  db: Database,
  run: Experiment,
  kind: "agent" | "dataset",
  given: { name: string; id: string },
): Promise<void> {
  const versions = await listVersions(db, kind, { names: [given.name] });
  const own = versions.find(({ id }) => id === given.id);
  const other = versions.find(({ id }) => id !== given.id);
  if (!own || !other) return;
  const outcome =
    own === versions[0]
      ? `The name meant ${other.reference}, which stays.`
      : `The name goes on meaning ${other.reference}, which was asked for later.`;
  await addLogOnce(db, run.id, "warning", `The ${kind} is ${own.reference}. ${outcome}`);
}

export async function registerRunAgent(
  db: Database,
  run: Experiment,
  name: string,
  spec: AgentSpec,
): Promise<RegisteredAgent> {
  const current = await readCurrentName(db, "agent", name, run.createdAt);
  const agent = await registerAgent(db, run.id, current, spec);
  await logVersion(db, run, "agent", agent);
  return agent;
}

/** Only at its end does an import know whether its default name already means these very steps. */
async function settleDefaultName(
  db: Database,
  run: Experiment,
  datasetId: string,
  wanted: string,
): Promise<string> {
  await lockNames(db, "runs");
  const start = stemOf(wanted);
  const others = (await listNamingRuns(db, start)).filter(({ id }) => id !== run.id);
  const versions = await listVersions(db, "dataset", { start });
  const name = freeName(wanted, (free) => {
    const current = versions.find((version) => version.name === free);
    return current ? current.id !== datasetId : others.some((other) => other.name === free);
  });
  await db.update(experiments).set({ name }).where(eq(experiments.id, run.id));
  return name;
}

export function nameRunDataset(
  db: Database,
  run: Experiment,
  id: string,
  given: string,
): Promise<void> {
  const wanted = run.recipe === "import" && importSettingsSchema.parse(run.settings).defaultName;
  return db.transaction(async (transaction) => {
    const name = wanted
      ? await settleDefaultName(transaction, run, id, wanted)
      : await readCurrentName(transaction, "dataset", given, run.createdAt);
    await nameDataset(transaction, id, name, run.createdAt);
    await logVersion(transaction, run, "dataset", { name, id });
  });
}
