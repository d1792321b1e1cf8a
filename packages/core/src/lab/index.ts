export * from "./board.ts";
export * from "./dataset.ts";
export * from "./experiment.ts";
export * from "./lab.ts";
export * from "./operations.ts";
export * from "./report.ts";
export * from "./selection.ts";
export * from "./statistics.ts";
