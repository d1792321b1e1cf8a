export * from "./accounts.ts";
export * from "./critique.ts";
export * from "./datasets.ts";
export * from "./experiments.ts";
export * from "./models.ts";
export * from "./results.ts";
export * from "./stages.ts";
