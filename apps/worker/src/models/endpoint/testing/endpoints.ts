import { defaultLimits, defaultPrompt } from "@tandem/core/llm";
import { addEndpoint } from "@tandem/db";

/** For the tokens that a scripted completion counts. */
export const A_DOLLAR_A_CALL = { input: 9_000, output: 10_000 };

let count = 0;

/** Registers a server's model, by default as a planner that points. */
export function addTestEndpoint(store, { url }, options = {}) {
  const { name = `endpoint-${++count}`, role = "planner", prompt, limits, ...rest } = options;
  return addEndpoint(store, name, role, {
    url,
    api: "openai-chat",
    extraBody: {},
    model: "m",
    maxTokens: 64,
    prices: null,
    prompt: defaultPrompt(role, { points: true, ...prompt }),
    limits: { ...defaultLimits, ...limits },
    ...rest,
  });
}
