import { checkSuiteChore } from "./check-suite.ts";
import { entryChore } from "./entry.ts";
import { importChore } from "./import.ts";
import type { ConfiguredRecipe, Recipe } from "./recipe.ts";
import { parseExperiment } from "./recipes.ts";
import { scoreChore } from "./score.ts";
import { testEndpointChore } from "./test-endpoint.ts";

/**
 * Work that runs, resumes and is cancelled as an experiment does, but that nobody writes settings
 * for: each has a route of its own.
 */
export const choreNames = ["import", "check-suite", "score", "entry", "test-endpoint"] as const;
export type ChoreName = (typeof choreNames)[number];

export const chores: Record<ChoreName, Recipe> = {
  "test-endpoint": testEndpointChore,
  entry: entryChore,
  import: importChore,
  "check-suite": checkSuiteChore,
  score: scoreChore,
};

/** An experiment or a chore, as the lab has stored it. */
export function restoreRun(run: {
  name: string;
  recipe: string;
  settings: Record<string, unknown>;
}): ConfiguredRecipe {
  const { name, recipe, settings } = run;
  const chore = choreNames.find((known) => known === recipe);
  return chore ? chores[chore].configure(settings) : parseExperiment({ name, recipe, ...settings });
}
