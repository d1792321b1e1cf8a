export type { Recipe, RecipeInputs, RecipeResult } from "./recipe.ts";
export * from "./recipes.ts";
