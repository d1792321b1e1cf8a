export {
  ADAPTER_CONFIG,
  ADAPTER_WEIGHTS,
  type AdapterFiles,
  describeAdapter,
  findAdapter,
  MOST_ADAPTER_BYTES,
  packAdapter,
  unpackAdapter,
} from "./adapter.ts";
export {
  type Chat,
  type ChatRequest,
  type Completion,
  completionSchema,
  FILTERED,
  type Message,
  RefusedRequest,
} from "./chat/chat.ts";
export {
  ChatCritic,
  type CriticQuestion,
  criticMessages,
  criticTarget,
  readCritique,
} from "./chat/critic.ts";
export { ChatGrounder, grounderMessages, grounderTarget, readGrounding } from "./chat/grounder.ts";
export { ChatJudge } from "./chat/judge.ts";
export { markNumbers } from "./chat/mark-numbers.ts";
export { nameSkills } from "./chat/name-skills.ts";
export { ChatPlanner, plannerMessages, plannerTarget, readPlan } from "./chat/planner.ts";
export {
  defaultPrompt,
  type Prompt,
  placeholders,
  promptedTraits,
  promptFaults,
  promptIn,
  promptSchema,
  screenshotKinds,
  usualEarlierScreenshots,
} from "./chat/prompt.ts";
export { reword } from "./chat/reword.ts";
export { writeToolCall } from "./dialects/computer-use/tool-dialect.ts";
export type { ToolCall } from "./dialects/dialect.ts";
export {
  type DialectName,
  dialectNames,
  dialects,
  promptDialectNames,
  promptDialects,
} from "./dialects/dialects.ts";
export { type AnswerContext, readAnswer } from "./dialects/read.ts";
export { frameOf } from "./dialects/space.ts";
export {
  addHitCounts,
  type HitCounts,
  hitCountsOf,
  hitCountsSchema,
  nearChanceWarning,
} from "./endpoints/aim.ts";
export {
  type ApiName,
  apiNames,
  apiOfDialect,
  apis,
  DEFAULT_API,
  type ExtraBody,
  extraBodySchema,
  usualPixelLimits,
} from "./endpoints/api.ts";
export {
  type Calibration,
  type CalibrationScreen,
  calibrate,
  calibrationScreens,
  type Trial,
} from "./endpoints/calibration.ts";
export { type ConnectionCheck, connectionSchema } from "./endpoints/connection.ts";
export {
  addressSchema,
  defaultLimits,
  type EndpointSource,
  endpointSourceSchema,
  type Limits,
  limitsSchema,
  type Prices,
  pricesSchema,
} from "./endpoints/endpoint.ts";
export {
  budgetError,
  capInForce,
  costOf,
  DailyCapError,
  DEFAULT_DAILY_CAP,
  dailyCapSchema,
  limitIn,
  type ReachedCap,
  type Spending,
  type SpendingLimit,
  type SpendingSource,
  spendingLimits,
  spendingSchema,
  spendingSources,
  type Tokens,
} from "./endpoints/spending.ts";
export {
  type Budget,
  budgetSchema,
  formatDollars,
  reaches,
  spentPart,
  type Usage,
  usageSchema,
} from "./endpoints/usage.ts";
export {
  baseModelSchema,
  dialectOfModelType,
  type Lora,
  loraSchema,
  type VlmSource,
  vlmSourceSchema,
} from "./vlm.ts";
