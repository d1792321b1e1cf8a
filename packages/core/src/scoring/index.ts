export * from "./metric.ts";
