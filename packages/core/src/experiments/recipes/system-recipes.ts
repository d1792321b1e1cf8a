import { checkSuiteRecipe } from "./check-suite.ts";
import { entryRecipe } from "./entry.ts";
import { importRecipe } from "./import.ts";
import type { ConfiguredRecipe, Recipe } from "./recipe.ts";
import { parseExperiment } from "./recipes.ts";
import { scoreRecipe } from "./score.ts";
import { upgradedSettings } from "./stored-settings.ts";
import { testEndpointRecipe } from "./test-endpoint.ts";

/**
 * Work that runs, resumes and is cancelled as an experiment does, but that nobody writes settings
 * for: each has a route of its own.
 */
export const systemRecipeNames = [
  "import",
  "check-suite",
  "score",
  "entry",
  "test-endpoint",
] as const;
export type SystemRecipeName = (typeof systemRecipeNames)[number];

export const systemRecipes: Record<SystemRecipeName, Recipe> = {
  "test-endpoint": testEndpointRecipe,
  entry: entryRecipe,
  import: importRecipe,
  "check-suite": checkSuiteRecipe,
  score: scoreRecipe,
};

/** A run of either kind, as the lab has stored it. */
export function restoreRun(run: {
  name: string;
  recipe: string;
  settings: Record<string, unknown>;
}): ConfiguredRecipe {
  const { name, recipe, settings } = run;
  const systemRecipe = systemRecipeNames.find((known) => known === recipe);
  return systemRecipe
    ? systemRecipes[systemRecipe].configure(settings)
    : parseExperiment({ name, recipe, ...upgradedSettings(recipe, settings) });
}
