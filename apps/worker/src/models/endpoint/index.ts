export { ChatClient, type EndpointOptions } from "./chat-client.ts";
export { EndpointJudge, type EndpointJudgeOptions } from "./judge.ts";
