import { groupBy } from "@tandem/core/common";
import {
  type ConfiguredRecipe,
  dryRun,
  givesNames,
  type NamingRun,
  parseExperiment,
  type ResolvedNames,
  type SystemRecipeName,
  systemRecipes,
} from "@tandem/core/experiments";
import type { Author } from "../../schema/columns.ts";
import { experiments } from "../../schema/experiments.ts";
import type { Database, Store } from "../../store.ts";
import { holdNames, lockNames } from "../names/free-name.ts";
import { pinNames, resolveNames } from "../names/names.ts";
import { freeRunName } from "../names/taken-names.ts";
import { onlyRow } from "../only-row.ts";
import { callWorkers, type Experiment } from "./experiments.ts";

/** A function chooses the name within the transaction that stores the run. */
type RunName = string | ((db: Database) => Promise<string>);

interface Heading {
  name: RunName;
  /** For a run whose settings name no dataset or suite. */
  targetId?: string;
}

/** Chooses a name that takes nothing over, even when several runs are submitted at once. */
export const freeNameFor =
  (run: NamingRun): RunName =>
  async (db) => {
    await lockNames(db, "runs");
    return freeRunName(db, run);
  };

/**
 * Checks an experiment against its recipe and this lab, and queues it. Without a name of its own it
 * gets a free one, after `defaultName` or its recipe. Throws `InputError`.
 */
export async function submitExperiment(
  store: Store,
  document: unknown,
  author: Author,
  defaultName?: string,
): Promise<Experiment> {
  const parsed = parseExperiment(document);
  const needsFreeName = defaultName !== undefined || givesNames(parsed);
  const free = freeNameFor({ ...parsed, name: defaultName ?? parsed.recipe });
  const name = parsed.name ?? (needsFreeName ? free : parsed.recipe);
  return queueRun(store, { ...parsed, name }, author);
}

export async function submitSystemRun(
  store: Store,
  {
    systemRecipe,
    settings,
    ...heading
  }: Heading & { systemRecipe: SystemRecipeName; settings: unknown },
  author: Author,
): Promise<Experiment> {
  return queueRun(
    store,
    { ...heading, recipe: systemRecipe, ...systemRecipes[systemRecipe].configure(settings) },
    author,
  );
}

function targetIdOf({ references }: ConfiguredRecipe, names: ResolvedNames): string | undefined {
  const { dataset = "", suite = "" } = references[0] ?? {};
  const played = names.suites?.get(suite);
  return names.datasets.get(dataset)?.id ?? played?.hash ?? played?.name;
}

async function queueRun(
  { db, queues }: Store,
  parsed: ConfiguredRecipe & Heading & { recipe: string; runTags?: string[]; note?: string },
  { owner, name: submittedBy }: Author,
): Promise<Experiment> {
  const rows = await db.transaction(async (transaction) => {
    await holdNames(transaction);
    const names = await resolveNames(transaction, parsed.references);
    parsed.check(names);
    const stages = await dryRun((lab) => parsed.run(lab, names));
    return transaction
      .insert(experiments)
      .values({
        name: typeof parsed.name === "string" ? parsed.name : await parsed.name(transaction),
        recipe: parsed.recipe,
        settings: parsed.settings,
        inputs: pinNames(names),
        // An entry asks for none: its one stage holds the episodes that its client played.
        stageCount: Math.max(1, stages.length),
        plannedStages: Object.fromEntries(
          [...groupBy(stages, String)].map(([operation, { length }]) => [operation, length]),
        ),
        targetId: parsed.targetId ?? targetIdOf(parsed, names),
        runTags: [...new Set(parsed.runTags)],
        note: parsed.note,
        noteAuthor: { owner, name: submittedBy },
        submittedBy,
        owner,
      })
      .returning();
  });
  const experiment = onlyRow(rows, "new experiment");
  await callWorkers(queues, experiment.id);
  return experiment;
}
