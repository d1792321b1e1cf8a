export * from "./action.ts";
export * from "./geometry.ts";
export * from "./screen.ts";
export * from "./step.ts";
