export * from "./chores.ts";
export * from "./document.ts";
export * from "./explorations.ts";
export * from "./given-names.ts";
export { type ImportSettings, importSettingsSchema } from "./import.ts";
export type {
  ConfiguredRecipe,
  Recipe,
  RecipeResult,
  References,
  ResolvedNames,
} from "./recipe.ts";
export * from "./recipes.ts";
export * from "./run-budgets.ts";
export * from "./run-notes.ts";
export { type ScoreSettings, scoreSettingsSchema, submissionTarget } from "./score.ts";
export { networkOf, networkSetting, screenRuleSetting } from "./settings.ts";
export { sweepSchema } from "./sweep.ts";
export { askingSettings, loraSetting, vlmSourceOf } from "./vlm-settings.ts";
