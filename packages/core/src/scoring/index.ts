export { acrossSeeds } from "./across-seeds.ts";
export { type Board, boardSchema, type Level, levels, suiteBoard } from "./boards/board.ts";
export { differenceOn } from "./boards/board-difference.ts";
export {
  type Declaration,
  declarationSchema,
  type Effort,
  effortSchema,
  type Origin,
  origins,
  type Sight,
  sights,
} from "./boards/entry.ts";
export { type Figure, figureSchema, knownFigures } from "./boards/published.ts";
export { scoreCandidates } from "./candidates.ts";
export {
  compareItems,
  gainResampling,
  type ItemKey,
  pairedDifference,
  sharedItems,
} from "./comparison.ts";
export { scoreByDifficulty } from "./difficulty.ts";
export { type Cause, causes } from "./failures/causes.ts";
export { type Diagnosis, diagnose, firstDifference } from "./failures/diagnose.ts";
export { type Trace, traceOf } from "./failures/trace.ts";
export {
  type EpisodeOutcomeRecord,
  outcomeRecordSchema,
  scoreOutcomes,
  successRateOf,
} from "./live.ts";
export {
  describeResampling,
  describeSample,
  isDifference,
  type Metric,
  type Metrics,
  metricSchema,
  metricsSchema,
} from "./metric.ts";
export { judgeStep, offlineProtocols } from "./offline.ts";
export {
  type OfflineScore,
  offlineScoreSchema,
  type ScoreCounts,
  type ScoredStep,
  scoreCountsSchema,
  scoredStepSchema,
} from "./offline-score.ts";
export { type Prediction, predictionSchema } from "./prediction.ts";
export { type OfflineProtocolName, offlineProtocolNames } from "./protocol.ts";
export { withReading } from "./read-prediction.ts";
export {
  type Breakdowns,
  breakdownsSchema,
  type Item,
  itemSchema,
  itemsOnly,
  type Score,
  scoreSchema,
} from "./score.ts";
export { rateOf } from "./statistics.ts";
export { byStep, describeStep, type StepKey } from "./step-record.ts";
export { StepScorer } from "./step-scorer.ts";
export { tokenF1, tokens } from "./text.ts";
export { requireReadable, requireUsable } from "./unusable.ts";
export { failureCauses } from "./verdict.ts";
export { scoreVeto } from "./veto.ts";
