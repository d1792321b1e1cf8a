export * from "./chat.ts";
export * from "./critic.ts";
export * from "./elements.ts";
export * from "./grounder.ts";
export * from "./judge.ts";
export * from "./planner.ts";
export * from "./prompt.ts";
