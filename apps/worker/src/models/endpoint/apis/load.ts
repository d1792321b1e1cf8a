import type { ApiName } from "@tandem/core/llm";
import type { Api } from "./api.ts";

// The SDKs add these to every request, and no option stops them. They may hold a gateway's key.
delete process.env.OPENAI_CUSTOM_HEADERS;
delete process.env.ANTHROPIC_CUSTOM_HEADERS;

/** The SDKs are large, so each is loaded when an endpoint first needs it. */
export const loadApi: Record<ApiName, () => Promise<Api>> = {
  "openai-chat": async () => (await import("./openai-chat.ts")).openaiChat,
  "openai-responses": async () => (await import("./openai-responses.ts")).openaiResponses,
  anthropic: async () => (await import("./anthropic.ts")).anthropic,
  gemini: async () => (await import("./gemini.ts")).gemini,
};
