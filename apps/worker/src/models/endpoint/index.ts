export { EndpointBackend, openLine } from "./backend.ts";
export { EndpointChat } from "./endpoint-chat.ts";
export { spendAs } from "./meter.ts";
export { probe } from "./probe.ts";
