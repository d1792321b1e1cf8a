export type { Recipe, RecipeResult, References, ResolvedNames } from "./recipe.ts";
export * from "./recipes.ts";
export { sweepSchema } from "./sweep.ts";
