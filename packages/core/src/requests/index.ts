export * from "./kinds.ts";
export * from "./turn.ts";
