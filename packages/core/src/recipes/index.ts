export type { Recipe, RecipeResult, References, ResolvedNames } from "./recipe.ts";
export * from "./recipes.ts";
