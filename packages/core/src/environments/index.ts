export { appTaskId } from "./apps/kind.ts";
export { browsergymKind, browsergymTaskOf } from "./browsergym/kind.ts";
export {
  type Environment,
  EnvironmentError,
  EpisodeStopped,
  FULL_REWARD,
  type Opening,
  PageError,
  SolvedAtStart,
  type Transition,
} from "./environment.ts";
export { type Change, changeSchema, type Judgement, judgementSchema } from "./judgement.ts";
export type { EnvironmentKind } from "./kind.ts";
export {
  environmentKinds,
  isReservedName,
  isTaskOnly,
  type KindName,
  kindOf,
  taskNameOf,
  workerKindOf,
} from "./kinds.ts";
export { miniwobSuites, miniwobViewport } from "./miniwob/kind.ts";
export {
  type LiveProtocolName,
  liveProtocolNames,
  liveProtocols,
  stopsByItselfUnder,
} from "./protocols.ts";
export type { Sandbox } from "./sandbox.ts";
export {
  type Check,
  checkSchema,
  checksText,
  type DownloadedFile,
  mapCheck,
  type PageState,
  passes,
} from "./sites/check.ts";
export { type Files, filesSchema } from "./sites/files.ts";
export {
  aimsAt,
  type Forbidden,
  isForbiddenControl,
  isForbiddenDrop,
  isForbiddenUrl,
  mergeForbidden,
  withoutForbidden,
} from "./sites/forbidden.ts";
export { ownTaskId, siteKind } from "./sites/kind.ts";
export { accessLost, permissionLost } from "./sites/permissions.ts";
export { hasPhrase, urlHasPhrase } from "./sites/phrases.ts";
export { isSamePath, type SiteRequest } from "./sites/request.ts";
export {
  type Approval,
  approvals,
  defaultApproval,
  type SiteRules,
  type SiteSecrets,
  type SiteSettings,
  siteRulesSchema,
  siteSecretsSchema,
  siteSettingsSchema,
} from "./sites/settings.ts";
export {
  type Credentials,
  certificatesIn,
  isOnSite,
  originSchema,
  type SignIn,
  type SiteAccess,
  signInFor,
  signInSchema,
  webUrl,
  webUrlSchema,
} from "./sites/site.ts";
export {
  describeWrite,
  describeWrites,
  excerptOf,
  type HeldWrite,
  heldWriteSchema,
  isHeartbeat,
  isReadingMethod,
  isReadOnlyUrl,
  isSignOutUrl,
  type Veto,
  type VetoedWrites,
} from "./sites/writes.ts";
export { changesOf, describeDifference, type StateRules, withoutSecrets } from "./state/changes.ts";
export { type Difference, diff } from "./state/diff.ts";
export { type Goal, judgeGoal, type Standing, summariseChanges } from "./state/judge.ts";
export { QueryError } from "./state/query.ts";
export { ABSENT_EVERY, type DrawnTask, drawTask } from "./suites/draw.ts";
export {
  type Aspect,
  aspectTitles,
  type SuiteFinding,
  suiteFindingSchema,
} from "./suites/findings.ts";
export { instantiate, type TaskInstance } from "./suites/instance.ts";
export {
  type OwnSuite,
  type OwnTask,
  ownSuiteSchema,
  ownTasksOf,
  parseSuite,
  parseTasks,
  requireReachable,
  requireSuiteName,
} from "./suites/own-suite.ts";
export type { DemonstrationOrder, RecordingOrder, RecordingOutcome } from "./suites/recording.ts";
export {
  drawSeed,
  FIRST_TEST_SEED,
  FIRST_VALIDATION_SEED,
  firstSeedOf,
  rankedSeeds,
  rankedSeedsOf,
  type SeedSplit,
  seedSplits,
  splitOfSeed,
} from "./suites/seeds.ts";
export type { Script, Solution, SolutionStep, SolutionTarget } from "./suites/solution.ts";
export {
  appOf,
  builtInSuite,
  builtInSuites,
  liveProtocolOf,
  requireDisposable,
  type Suite,
  selectTasks,
} from "./suites/suite.ts";
export { blankTask, protocolOf, type SuiteTask, taskSchema } from "./suites/task.ts";
export { drawValue, placeholdersIn } from "./suites/values.ts";
export type { SuiteOffer, WorkerSuite } from "./suites/worker-suite.ts";
export { infinityKind, infinitySuiteName } from "./webarena-infinity/kind.ts";
