export * from "./plan.ts";
export * from "./to-action.ts";
