export * from "./critic.ts";
export * from "./judge.ts";
export * from "./label.ts";
export * from "./rule.ts";
export * from "./summary.ts";
