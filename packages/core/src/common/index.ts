export * from "./collections.ts";
export * from "./input-error.ts";
export * from "./nearest.ts";
export * from "./random.ts";
