export * from "./findings.ts";
export * from "./own-suite.ts";
export * from "./recording.ts";
export * from "./seeds.ts";
export * from "./suite.ts";
export * from "./suites.ts";
export * from "./task-id.ts";
