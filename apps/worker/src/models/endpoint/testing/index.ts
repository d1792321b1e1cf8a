export * from "./endpoints.ts";
export * from "./scripted-server.ts";
