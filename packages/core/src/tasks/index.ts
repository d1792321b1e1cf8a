export * from "./approval.ts";
export * from "./carry-out.ts";
export * from "./choose.ts";
export { withStates } from "./names.ts";
export * from "./redact-write.ts";
export * from "./secrets.ts";
export * from "./task.ts";
export * from "./veil.ts";
