import { InputError } from "@tandem/core/common";
import { recipeNames, withoutDefaults, withPins } from "@tandem/core/recipes";
import { type Database, listNamesStartingWith, loadPinnedNames, type RunRecord } from "@tandem/db";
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
  spell: (name: string, id: string) => string,
): Promise<Document> {
  const recipe = recipeNames.find((known) => known === name);
  if (!recipe) return settings;
  const { agents } = await loadPinnedNames(db, { agents: inputs.agents, datasets: [] });
  const spelled = (pinned: [string, string][] = []): Map<string, string> =>
    new Map(pinned.map(([given, id]) => [given, given === id ? id : spell(given, id)]));
  return withPins(recipe, settings, {
    agent: new Map([...agents].map(([given, one]) => [given, `${one.name}@${one.version}`])),
    dataset: spelled(inputs.datasets),
    suite: spelled(inputs.suites),
    model: spelled(inputs.models),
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
      ? await pinnedSettings(db, run, (_, id) => id)
      : withoutDefaults(recipe, run.settings);
  return { name, recipe, ...(runTags.length > 0 && { runTags }), ...settings };
}

/** A name that is free: under one that is taken, a clone would become that agent's newest version. */
export async function cloneName(db: Database, name: string): Promise<string> {
  const stem = `${name
    .replace(/-copy(-\d+)?$/, "")
    .slice(0, 88)
    .toWellFormed()}-copy`;
  const taken = new Set(await listNamesStartingWith(db, stem));
  let free = stem;
  for (let number = 2; taken.has(free); number++) free = `${stem}-${number}`;
  return free;
}
