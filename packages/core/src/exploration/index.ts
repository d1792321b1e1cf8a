export * from "./explore-task.ts";
export * from "./route.ts";
