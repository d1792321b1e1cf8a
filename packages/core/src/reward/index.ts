export * from "./describers.ts";
export * from "./grpo.ts";
export * from "./health.ts";
export * from "./plan-reward.ts";
export * from "./verify.ts";
export * from "./weights.ts";
