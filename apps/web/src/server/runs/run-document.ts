import { InputError } from "@tandem/core/common";
import { recipeNames, upgradedSettings, withoutDefaults, withPins } from "@tandem/core/experiments";
import {
  type Database,
  listVersions,
  listWorkerSuites,
  loadPinnedNames,
  parseReference,
  type RunRecord,
  readCurrentName,
  type VersionedKind,
  versionedKinds,
} from "@tandem/db";
import { z } from "zod";

export const documentSchema = z
  .record(z.string(), z.unknown())
  .describe("An experiment, as `POST /experiments` and `tandem run` take it.");
type Document = z.infer<typeof documentSchema>;

export const documentForm = z
  .enum(["brief", "exact"])
  .default("brief")
  .describe(
    "brief: without the defaults. exact: every setting, and the very agents, models and data that the run used.",
  );

/** A run's settings, with each agent as NAME@VERSION and other names as `spell` writes them. */
export async function pinnedSettings(
  db: Database,
  { recipe: name, settings, inputs }: RunRecord,
  spell: (name: string, id: string, kind: VersionedKind) => string,
): Promise<Document> {
  const recipe = recipeNames.find((known) => known === name);
  if (!recipe) return settings;
  const { agents } = await loadPinnedNames(db, { agents: inputs.agents, datasets: [] });
  const spelled = (kind: VersionedKind): Map<string, string> =>
    new Map(
      inputs[`${kind}s`]?.map(([given, id]) => [given, given === id ? id : spell(given, id, kind)]),
    );
  return withPins(recipe, settings, {
    agent: new Map([...agents].map(([given, one]) => [given, `${one.name}@${one.version}`])),
    dataset: spelled("dataset"),
    suite: spelled("suite"),
    model: spelled("model"),
  });
}

export async function documentOf(
  db: Database,
  run: RunRecord & { runTags?: string[] },
  form: z.infer<typeof documentForm>,
): Promise<Document> {
  const { name, runTags = [] } = run;
  const recipe = recipeNames.find((known) => known === run.recipe);
  if (!recipe)
    throw InputError.at("id", "is not a recipe's run, so it has no experiment to launch.");
  const settings =
    form === "exact"
      ? upgradedSettings(recipe, await pinnedSettings(db, run, (_, id) => id))
      : withoutDefaults(recipe, upgradedSettings(recipe, run.settings));
  return { name, recipe, ...(runTags.length > 0 && { runTags }), ...settings };
}

export const pinSchema = z.object({
  kind: z.enum(versionedKinds),
  given: z.string().describe("As the run's settings write it."),
  reference: z.string().describe("The version that the run used."),
  superseded: z.boolean().describe("Whether that name means another version by now."),
});

/** A built-in suite, and what the run named by its id, need no pin. */
export async function pinsOf(
  db: Database,
  { inputs }: RunRecord,
): Promise<z.infer<typeof pinSchema>[]> {
  const pins = [];
  const workerSuites = await listWorkerSuites(db);
  for (const kind of versionedKinds) {
    for (const [given, id] of inputs[`${kind}s`] ?? []) {
      if (given === id) continue;
      const name = await readCurrentName(db, kind, parseReference(given).name);
      const versions = await listVersions(db, kind, { names: [name] });
      const reference = versions.find((version) => version.id === id)?.reference ?? id;
      const newest = versions[0]?.id ?? workerSuites.find((suite) => suite.name === name)?.hash;
      pins.push({ kind, given, reference, superseded: newest !== id });
    }
  }
  return pins;
}

/** An experiment that uses the very versions that the run used. */
export async function cloneOf(
  db: Database,
  run: RunRecord & { runTags?: string[] },
  form: z.infer<typeof documentForm>,
): Promise<Document> {
  if (form === "exact") return documentOf(db, run, form);
  const pins = await pinsOf(db, run);
  const settings = await pinnedSettings(
    db,
    run,
    (name, id, kind) =>
      pins.find((pin) => pin.kind === kind && pin.given === name)?.reference ?? id,
  );
  return documentOf(db, { ...run, settings }, form);
}

export function cloneName(name: string): string {
  return `${name
    .replace(/-copy(-\d+)?$/, "")
    .slice(0, 88)
    .toWellFormed()}-copy`;
}
