export * from "./causes.ts";
export * from "./diagnose.ts";
export * from "./trace.ts";
