export {
  AGENT_FILE_FORMAT,
  AGENT_FILE_VERSION,
  type AgentFile,
  DOWNLOAD_AGAIN,
  parseAgentFile,
} from "./agent-file.ts";
export {
  describeVeto,
  type PendingWrite,
  pendingWriteSchema,
  WriteDeclined,
  type WriteVerdict,
  writeVerdicts,
} from "./approval.ts";
export { assembleAgent } from "./assemble.ts";
export { choose, type ServedDecision } from "./choose.ts";
export { pngDataUrl } from "./data-url.ts";
export {
  BROWSER_IDLE_MINUTES,
  type BrowserCommand,
  type BrowserView,
  browserCommandSchema,
  browserViewSchema,
} from "./live-browser.ts";
export { redactWrite } from "./redact-write.ts";
export {
  isRequestName,
  type Lane,
  lanes,
  type RequestInput,
  type RequestName,
  type RequestOutput,
  requestKinds,
  requestSchemas,
} from "./requests.ts";
export type { PageView } from "./run-task.ts";
export { runTask } from "./run-task.ts";
export { isMaskable, Secrets, secretNamesIn } from "./secrets.ts";
export { snapshotOf } from "./snapshot.ts";
export {
  instructionSchema,
  publicPart,
  type TaskRequest,
  type TaskStatus,
  type TaskStep,
  taskEndings,
  taskRequestSchema,
  taskStatuses,
  taskStepSchema,
} from "./task.ts";
export { TaskPage } from "./task-page.ts";
export { requireEnding, type ServingTraits, servingTraitsSchema } from "./traits.ts";
export { type Turn, turnSchema } from "./turn.ts";
