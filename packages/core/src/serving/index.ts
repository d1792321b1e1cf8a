export {
  type PendingWrite,
  pendingWriteSchema,
  type WriteVerdict,
  writeVerdicts,
} from "./approval.ts";
export { choose } from "./choose.ts";
export { redactWrite, withoutHalfTyped } from "./redact-write.ts";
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
export { SecretRedactor } from "./secret-redactor.ts";
export { isMaskable, Secrets, secretNamesIn } from "./secrets.ts";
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
export { type Turn, turnSchema } from "./turn.ts";
