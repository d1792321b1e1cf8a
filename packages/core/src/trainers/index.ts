export * from "./adapter.ts";
export * from "./completion-reward.ts";
export * from "./formats.ts";
export * from "./lessons.ts";
export * from "./sample.ts";
