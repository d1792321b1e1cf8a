export * from "./grounder.ts";
export * from "./hit.ts";
export * from "./matchers.ts";
