export * from "./agent.ts";
export * from "./decide.ts";
export * from "./environment.ts";
export * from "./episode.ts";
export * from "./identity.ts";
export * from "./model.ts";
export * from "./play.ts";
export * from "./retry.ts";
