export * from "./seeds.ts";
export * from "./suites.ts";
