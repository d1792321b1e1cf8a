export { accountOf } from "./discovery/accounts.ts";
export { buildMap } from "./discovery/build-map.ts";
export {
  accountSchema,
  type Discovery,
  discoverySchema,
  edited,
  type TaskDraft,
} from "./discovery/discovery.ts";
export { draftsOf } from "./discovery/drafts.ts";
export { Explorer } from "./discovery/explorer.ts";
export {
  fitting,
  hasWords,
  type Locator,
  locate,
  overlapOf,
  textsOf,
} from "./discovery/locator.ts";
export {
  type AppMap,
  appMapSchema,
  type MapField,
  type MapLink,
  type MapScreen,
  type MapSkill,
} from "./discovery/map.ts";
export { tidied } from "./discovery/skills.ts";
export { suiteNameFor, suiteOf, templatesOf } from "./discovery/suite.ts";
export { checkTask } from "./exploration/check-task.ts";
export { demonstratedSteps } from "./exploration/demonstrated-steps.ts";
export { exploreTask } from "./exploration/explore-task.ts";
export {
  type Move,
  type Route,
  replay,
  routeToEpisode,
  routeToSteps,
  twinOf,
  withFinish,
} from "./exploration/route.ts";
export { type TaskTally, taskTallySchema } from "./exploration/tally.ts";
export {
  type AssessedLabel,
  assess,
  assessedLabelSchema,
  balancedAccuracy,
  calibration,
} from "./feedback/assessment.ts";
export { squaredError, verdictReinforcement, verdictReward } from "./feedback/critic-loss.ts";
export {
  endorsedEpisodes,
  endorsedSteps,
  joinLabels,
  type LabelledStep,
} from "./feedback/labelled-steps.ts";
export { demonstrationLabels, pickEpisodes } from "./feedback/negatives.ts";
export { referenceJudge } from "./feedback/reference-judge.ts";
export { ReplayJudge } from "./feedback/replay-judge.ts";
export { isDisputed, onDisputedSteps, selfPlay } from "./feedback/self-play.ts";
export { returnOf, rollOut } from "./reinforcement/rollout.ts";
export { TaskSampler } from "./reinforcement/task-sampler.ts";
export {
  type GroupSummary,
  groupSummarySchema,
  type ShownGroup,
  type StepGroup,
  shownGroupSchema,
  stepGroupsOf,
  trajectoryGroupSchema,
} from "./reinforcement/trajectory.ts";
export { describerPools, describers } from "./rewards/describers.ts";
export { groupAdvantages, grpoTerm, isFlat } from "./rewards/grpo.ts";
export { collapseWarnings, groupHealth } from "./rewards/health.ts";
export {
  type JudgedPlan,
  judgedPlanSchema,
  judgeOwnPoint,
  judgePlans,
  type Vote,
} from "./rewards/plan-reward.ts";
export {
  type PlanCounts,
  type PlanWriter,
  planCountsSchema,
  planQuality,
  verifiedPlansSchema,
  verifyPlans,
} from "./rewards/verify.ts";
export { type Weighting, weightings } from "./rewards/weights.ts";
export { ruleKey } from "./rules/candidates.ts";
export { covers } from "./rules/covers.ts";
export { mineRules } from "./rules/mine.ts";
export { sampleForMining, testOnlyTasks } from "./rules/sample.ts";
export { type RuleEvidence, type RuleSuggestion, ruleEvidenceSchema } from "./rules/suggestion.ts";
export type { StoredEpisode } from "./rules/uses.ts";
export {
  completionToRewardSchema,
  needsGrounders,
  rewardCompletions,
  rewardsSchema,
} from "./trainers/completion-reward.ts";
export {
  type CriticExample,
  criticExamples,
  drawInTurn,
  grounderExamples,
  isShowable,
  plannerExamples,
} from "./trainers/examples.ts";
export { type TrainerFormat, trainerFormatNames, trainerFormats } from "./trainers/formats.ts";
export {
  type PromptSettings,
  promptOf,
  promptSettingsSchema,
  sampleOf,
} from "./trainers/sample.ts";
