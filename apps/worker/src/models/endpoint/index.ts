export { EndpointBackend, openLine } from "./backend.ts";
export { EndpointChat } from "./endpoint-chat.ts";
export { probe } from "./probe.ts";
