export * from "./completion-reward.ts";
export * from "./formats.ts";
export * from "./sample.ts";
