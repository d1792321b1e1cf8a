export {
  BLOB_HASH,
  BlobStore,
  FolderBlobStore,
  getJson,
  getLines,
  joinLines,
  MissingBlobError,
  putJson,
  putLines,
  putText,
  type StoredBlob,
} from "./blobs.ts";
export { isConnectionError } from "./connection-error.ts";
export { findDownload, putDownload } from "./downloads.ts";
export { canonicalJson, hashJson, ID_LENGTH, sha256 } from "./hash.ts";
export type { Watch } from "./notices.ts";
export {
  connectIdentity,
  createPasswordReset,
  disconnectIssuer,
  endSessions,
  findUser,
  findUserByEmail,
  findUserByIdentity,
  findUserByReset,
  hasAccounts,
  type Identity,
  listIssuers,
  resetPassword,
  setPassword,
  type User,
} from "./queries/accounts/accounts.ts";
export { labAuthor, mayBeOwnedBy } from "./queries/accounts/authors.ts";
export {
  answerKey,
  claimKey,
  type IdempotencyKey,
  KEY_LIFETIME_SECONDS,
  type KeyClaim,
  releaseKey,
} from "./queries/accounts/idempotency.ts";
export {
  acceptInvitation,
  createFirstInvitation,
  createInvitation,
  deleteInvitation,
  findInvitedRole,
  listInvitations,
} from "./queries/accounts/invitations.ts";
export {
  changeRole,
  listMembers,
  type MemberChange,
  removeMember,
} from "./queries/accounts/members.ts";
export {
  createToken,
  deleteToken,
  findToken,
  inDays,
  listTokens,
  type Token,
  type TokenOwner,
} from "./queries/accounts/tokens.ts";
export {
  type AgentView,
  getAgentView,
  listAgentVersions,
  listAgentViews,
} from "./queries/agents/agent-views.ts";
export { findAgent, getAgent, listAgentNames, registerAgent } from "./queries/agents/agents.ts";
export {
  type Ancestor,
  findAgentOrigin,
  findDatasetMaker,
  listAncestry,
} from "./queries/agents/lineage.ts";
export {
  childOf,
  findModel,
  getModel,
  joinExposures,
  listModelNames,
  type Model,
  type NewModel,
  saveModel,
  weightsOf,
} from "./queries/agents/models.ts";
export { listNamedModels, registerModel } from "./queries/agents/named-models.ts";
export { saveSolutionPlayer } from "./queries/agents/reference.ts";
export { type Traits, traitsOf } from "./queries/agents/traits.ts";
export { type Asset, type Dependant, dependantKinds } from "./queries/assets/asset.ts";
export { type AssetKind, changeAsset, deleteAsset, findAsset } from "./queries/assets/assets.ts";
export {
  type Entry,
  entryStateOf,
  findEntry,
  listEntries,
  openEntry,
} from "./queries/boards/entries.ts";
export { checkEntryName } from "./queries/boards/entry-names.ts";
export { addFigure, removeFigure } from "./queries/boards/figures.ts";
export {
  findLeaderboard,
  type Leaderboard,
  listLeaderboards,
} from "./queries/boards/leaderboards.ts";
export {
  findResultView,
  listPeerResults,
  listResultViews,
  type ResultView,
} from "./queries/boards/result-views.ts";
export { publishResult, saveResult } from "./queries/boards/results.ts";
export {
  createShare,
  deleteShare,
  describeShare,
  findShare,
  listShares,
  type Share,
} from "./queries/boards/shares.ts";
export { submitPredictions, submitRescoring } from "./queries/boards/submissions.ts";
export { findSteps, listDatasets, listSteps } from "./queries/datasets/dataset-views.ts";
export {
  findDataset,
  getDataset,
  listDatasetNames,
  nameDataset,
  type StoredDataset,
  saveDataset,
} from "./queries/datasets/datasets.ts";
export {
  findImported,
  findImportOfUpload,
  submitImport,
  sweepImports,
} from "./queries/datasets/imports.ts";
export { admitCall } from "./queries/endpoints/admission.ts";
export { CALLS_KEPT, listCalls, logCall } from "./queries/endpoints/calls.ts";
export {
  addEndpoint,
  changeEndpoint,
  type Endpoint,
  type EndpointSettings,
  type EndpointVersion,
  findEndpoint,
  getEndpoint,
  getEndpointVersion,
  listEndpoints,
  listEndpointVersions,
  noteEndpointTest,
} from "./queries/endpoints/endpoints.ts";
export { listReplies, saveReplies } from "./queries/endpoints/replies.ts";
export { takeSlot } from "./queries/endpoints/slots.ts";
export {
  listSpending,
  recordAnswer,
  recordRequest,
  refuseCapped,
  type Spender,
  spentToday,
  totalSpending,
} from "./queries/endpoints/spending.ts";
export {
  addUsage,
  listRunUsage,
  totalUsage,
  type UsageEntry,
  usageOfStage,
} from "./queries/endpoints/usage.ts";
export {
  countExperimentEpisodes,
  type EpisodeOutcome,
  episodeOutcomes,
  episodeSortKeys,
  findEpisodeSummary,
  findNextEpisode,
  listExperimentEpisodes,
} from "./queries/episodes/episode-views.ts";
export {
  deleteEpisodesSince,
  listOutcomes,
  listTallies,
  saveEpisode,
} from "./queries/episodes/episodes.ts";
export { diagnoseEpisodes, findPlayedItems } from "./queries/episodes/failure-views.ts";
export { listMinableEpisodes, type MinableEpisode } from "./queries/episodes/minable-episodes.ts";
export {
  abandonOutsideEpisode,
  endOutsideEpisode,
  expireOutsideEpisodes,
  findOutsideEpisode,
  IDLE_MINUTES,
  listOpenEpisodeIds,
  lockOpenEpisodesOf,
  noteWithdrawal,
  type OutsideEpisode,
  recordProgress,
  releaseOutsideEpisode,
  reserveOutsideEpisode,
  withdrawOutsideEpisode,
} from "./queries/episodes/outside-episodes.ts";
export { findPlayer } from "./queries/episodes/players.ts";
export { findLab, type LabRow, recordSetup } from "./queries/lab.ts";
export { type ArchiveFilter, isArchived, readCurrentName } from "./queries/names/name-states.ts";
export { loadPinnedNames, resolveAgent, resolveDataset } from "./queries/names/names.ts";
export {
  freeRunName,
  noticeOfName,
  noticeOfRun,
  takenNotice,
} from "./queries/names/taken-names.ts";
export {
  listVersions,
  parseReference,
  withVersions,
} from "./queries/names/versions.ts";
export { type Page, type PageRequest, pageOf, type Sort } from "./queries/page.ts";
export { settleReview, undoReview } from "./queries/reviews/answers.ts";
export { raiseReview, settledLabels, standingRules } from "./queries/reviews/consultation.ts";
export {
  countReviews,
  findReview,
  listReviews,
  type Review,
  type ReviewStatus,
  reviewStatuses,
} from "./queries/reviews/reviews.ts";
export {
  addRule,
  deleteRule,
  listStoredRules,
  replaceRule,
  type StoredRule,
} from "./queries/reviews/rules.ts";
export {
  acceptSuggestion,
  dismissSuggestion,
  listDismissals,
  restoreSuggestion,
} from "./queries/reviews/suggestions.ts";
export { StaleWriteError } from "./queries/revisions.ts";
export { setBudget, spentUnder } from "./queries/runs/budgets.ts";
export { listCharts, listCurveScopes } from "./queries/runs/curve-views.ts";
export { addCurvePoints } from "./queries/runs/curves.ts";
export { deleteExperiment, describeDeletion } from "./queries/runs/deletion.ts";
export {
  describeRuns,
  experimentSortKeys,
  listExperiments,
  listLogLines,
  listLogLinesAfter,
  listRunFacets,
} from "./queries/runs/experiment-views.ts";
export {
  type Experiment,
  endExperiment,
  findExperiment,
  hasExperiments,
  recordSoftware,
  resumeExperiment,
  startExperiment,
} from "./queries/runs/experiments.ts";
export { addLog, addLogOnce } from "./queries/runs/logs.ts";
export { nameRunDataset, registerRunAgent } from "./queries/runs/naming.ts";
export { changeRunTags, listRunTags, setArchived, setRunNote } from "./queries/runs/notes.ts";
export { findReport, listReportSummaries } from "./queries/runs/report-views.ts";
export { saveReport } from "./queries/runs/reports.ts";
export { submitExperiment, submitSystemRun } from "./queries/runs/submission.ts";
export {
  type ClaimedJob,
  claimJob,
  endJob,
  hasJob,
  type JobEnd,
  listBusyStages,
  listJobOutputs,
  listJobStates,
  listWaitingExperimentIds,
  listWaitingJobs,
  reportJobProgress,
  type WaitingJob,
} from "./queries/scheduling/jobs.ts";
export {
  findWatchedStage,
  saveLiveScreen,
  type WatchedStage,
} from "./queries/scheduling/live-screens.ts";
export { failPagesOf, failPagesOfDeadWorkers } from "./queries/scheduling/lost-work.ts";
export { PlaceLock } from "./queries/scheduling/place-locks.ts";
export {
  type JobLot,
  listJobLots,
  listUnfinishedRuns,
  type QueuedRun,
} from "./queries/scheduling/queue-views.ts";
export {
  claimRecipe,
  clearRecipeAttempts,
  hasStartingRecipe,
  listFreeRuns,
  listRunningOn,
  releaseRecipe,
  renewRecipes,
} from "./queries/scheduling/recipe-holds.ts";
export {
  ask,
  failTakenRequests,
  hasWaitingRequest,
  laneTopic,
  RequestFailedError,
  replyTo,
  sweepRequests,
  type TakenRequest,
  takeRequests,
  UnansweredError,
} from "./queries/scheduling/requests.ts";
export { readRewardedEpisodes } from "./queries/scheduling/stage-episodes.ts";
export { listExternalModels } from "./queries/scheduling/stage-models.ts";
export { listStageActivity, type StageActivity } from "./queries/scheduling/stage-views.ts";
export {
  deleteJobs,
  dropStage,
  finishStage,
  listOwnStages,
  listStagesOfOperation,
  openJobs,
  requestStage,
  type StoredStage,
} from "./queries/scheduling/stages.ts";
export {
  announceWorker,
  forgetDeadWorkers,
  HEARTBEAT_MS,
  listLiveWorkers,
  retireWorker,
  type Worker,
} from "./queries/scheduling/workers.ts";
export {
  deleteDemonstration,
  gatherDemonstrations,
  listDemonstrations,
  saveDemonstration,
} from "./queries/sites/demonstrations.ts";
export { changeSite, deleteSite, forgetSignIn, siteTopic } from "./queries/sites/site-changes.ts";
export {
  accessTo,
  addSite,
  findSite,
  listBlockedOrigins,
  listSites,
  recordVisit,
  resolveSite,
  type Site,
  storeSignIn,
} from "./queries/sites/sites.ts";
export {
  addSuite,
  findAppSuite,
  findSuiteVersion,
  getOwnTask,
  listOwnSuites,
  ownTasksAmong,
  resolveSuite,
  type SuiteVersion,
  setSuiteCheck,
  suiteOf,
} from "./queries/sites/suites.ts";
export {
  findWorkerFor,
  findWorkerSuite,
  listWorkerSuites,
  offersSuite,
  saveWorkerSuite,
} from "./queries/sites/worker-suites.ts";
export { findSiteForTask } from "./queries/tasks/sites.ts";
export {
  addTaskStep,
  endTask,
  findTask,
  hasQueuedTask,
  isTaskUnderWay,
  listTaskSteps,
  listTasks,
  openOrder,
  submitTask,
  type Task,
  type TaskEnd,
  takeTasks,
  taskSortKeys,
  taskTopic,
} from "./queries/tasks/tasks.ts";
export {
  answerWrite,
  holdWrite,
  listTaskWrites,
  noteWriteShown,
  reportWrite,
  type TaskWrite,
  verdictOn,
} from "./queries/tasks/writes.ts";
export { type QueueName, queueOf, readsUploads } from "./queues.ts";
export {
  idempotencyKeys,
  invitations,
  type MemberRole,
  memberRoles,
  type TokenScope,
  tokenScopes,
  tokens,
  users,
} from "./schema/accounts.ts";
export type { Author } from "./schema/columns.ts";
export { reviews } from "./schema/critique.ts";
export { endpoints } from "./schema/endpoints.ts";
export { experiments, type LogLevel, logLevels, logs } from "./schema/experiments.ts";
export type { RunRecord } from "./schema/lineage.ts";
export { agents } from "./schema/models.ts";
export { type VersionedKind, versionedKinds } from "./schema/names.ts";
export type { EpisodeProgress } from "./schema/outside.ts";
export type { Reply } from "./schema/requests.ts";
export { results } from "./schema/results.ts";
export {
  episodes,
  type Gpu,
  jobs,
  type Resource,
  stages,
  type TimeSpan,
  type WorkerState,
} from "./schema/stages.ts";
export { readShard, writeShard } from "./shards.ts";
export { type Database, openStore, type Store } from "./store.ts";
export { Upload } from "./uploads.ts";
