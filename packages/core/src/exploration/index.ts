export * from "./check-task.ts";
export * from "./explore-task.ts";
export * from "./route.ts";
