export * from "./grounder.ts";
