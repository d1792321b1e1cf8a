export * from "./check.ts";
export * from "./forbidden.ts";
export * from "./permissions.ts";
export * from "./settings.ts";
export * from "./site.ts";
export * from "./writes.ts";
