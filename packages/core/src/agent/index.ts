export * from "./agent.ts";
export * from "./environment.ts";
export * from "./episode.ts";
