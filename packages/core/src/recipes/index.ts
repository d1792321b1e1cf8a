export * from "./chores.ts";
export { type ImportSettings, importSettingsSchema } from "./import.ts";
export type {
  ConfiguredRecipe,
  Recipe,
  RecipeResult,
  References,
  ResolvedNames,
} from "./recipe.ts";
export * from "./recipes.ts";
export { type ScoreSettings, submissionTarget } from "./score.ts";
export { sweepSchema } from "./sweep.ts";
