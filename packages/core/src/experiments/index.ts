export { type ChartTitle, chartMeanings, inReadingOrder } from "./charts.ts";
export {
  type Dataset,
  type DatasetStatistics,
  datasetStatisticsSchema,
  type Manifest,
  manifestSchema,
  type Shard,
  shardSchema,
} from "./dataset.ts";
export { dryRun } from "./dry-run.ts";
export { type CurvePoint, isFinished, type Status, statuses } from "./experiment.ts";
export { mismatches, type StageFingerprint, type WorkerFingerprint } from "./fingerprint.ts";
export { everyStage, type Lab, type Publication, type Stage } from "./lab.ts";
export type { JudgeSpec } from "./operations/critic-operations.ts";
export type { View } from "./operations/operation-parts.ts";
export {
  type InputOf,
  isOperationName,
  type OperationName,
  type OutputOf,
  operations,
} from "./operations/operations.ts";
export { settingsThatDiffer, withChanges, withoutDefaults, withPins } from "./recipes/document.ts";
export { givesName, givesNames, type NamingRun } from "./recipes/given-names.ts";
export { type ImportSettings, importSettingsSchema } from "./recipes/import.ts";
export type { ConfiguredRecipe, References, ResolvedNames, RunOutline } from "./recipes/recipe.ts";
export {
  headingSchema,
  parseExperiment,
  type RecipeName,
  recipeNames,
  recipes,
} from "./recipes/recipes.ts";
export { budgetsOf, withBudget } from "./recipes/run-budgets.ts";
export { MOST_RUN_TAGS, runNotes } from "./recipes/run-notes.ts";
export { type ScoreSettings, scoreSettingsSchema, submissionTarget } from "./recipes/score.ts";
export { DEFAULT_SUITE, networkOf, networkSetting, screenRuleSetting } from "./recipes/settings.ts";
export { upgradedSettings } from "./recipes/stored-settings.ts";
export { sweepSchema } from "./recipes/sweep.ts";
export {
  restoreRun,
  type SystemRecipeName,
  systemRecipeNames,
  systemRecipes,
} from "./recipes/system-recipes.ts";
export { askingSettings, loraSetting, vlmSourceOf } from "./recipes/vlm-settings.ts";
export {
  type Group,
  groupsReportSchema,
  type MapReport,
  mapReportSchema,
  type Report,
  rolloutsReportSchema,
  type TableReport,
  tableReportSchema,
} from "./report.ts";
export {
  carvedFrom,
  isSelected,
  isTestSplit,
  type Selection,
  selectSplit,
  splitsOf,
  splitsTouched,
  UNSPLIT,
} from "./selection.ts";
export { type Software, softwareSchema } from "./software.ts";
export { addStatistics, statisticsOf } from "./statistics.ts";
export { hubNameSchema, innerPathSchema, uploadIdSchema } from "./upload.ts";
