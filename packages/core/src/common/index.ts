export * from "./collections.ts";
export * from "./input-error.ts";
export * from "./name.ts";
export * from "./nearest.ts";
export * from "./parse-settings.ts";
export * from "./random.ts";
