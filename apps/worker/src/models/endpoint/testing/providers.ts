import { startScriptedServer } from "./scripted-server.ts";

// Answers follow the SDKs' types. Errors have the statuses, fields and key words that users report.

const reply = (status, body) => () => Response.json(body, { status });
const openaiError = (status, message, type, code = null) =>
  reply(status, { error: { message, type, param: null, code } });
const anthropicError = (status, type, message) =>
  reply(status, { type: "error", error: { type, message }, request_id: "req_1" });
const googleError = (code, status, message, details) =>
  reply(code, { error: { code, message, status, details } });

const bearer = (headers) => headers.authorization?.replace("Bearer ", "");
const INVALID = "invalid_request_error";

/** A reasoning model behind the Responses API. */
const openaiResponses = {
  path: "/responses",
  keyIn: bearer,
  click: (x, y) => ({ name: "click", arguments: { button: "left", x, y } }),
  noCredit: openaiError(
    429,
    "You exceeded your current quota, please check your plan and billing details.",
    "insufficient_quota",
    "insufficient_quota",
  ),
  filtered: openaiError(
    400,
    "Invalid prompt: your prompt was flagged as potentially violating our usage policy.",
    INVALID,
    "invalid_prompt",
  ),
  wrongKey: openaiError(401, "Incorrect API key provided.", INVALID, "invalid_api_key"),
  pictures: ({ input }) =>
    input
      .flatMap(({ output, content }) => output ?? content ?? [])
      .flatMap(({ image_url: url }) => url?.split(",")[1] ?? []),
  calls: ({ input }) =>
    input.flatMap(({ actions = [] }) =>
      actions.map(({ type, ...given }) => ({ name: type, arguments: given })),
    ),
  fault({ temperature, include, input, tools }) {
    if (temperature !== undefined)
      return "Unsupported parameter: 'temperature' is not supported with this model.";
    if (include) return "logprobs are not supported with reasoning models.";
    const calls = input.filter(({ type }) => type === "computer_call");
    if (calls.some((call) => call.pending_safety_checks))
      return 'pending_safety_checks is not supported for the "computer" tool';
    if (calls.length > 0 && tools?.[0].type !== "computer") return "The computer tool is missing.";
    const open = calls.find((call) => input[input.indexOf(call) + 1]?.call_id !== call.call_id);
    return open && `No tool output found for computer call ${open.call_id}.`;
  },
  refusal: (message) => openaiError(400, message, INVALID)(),
  answer: ({ text, calls, cutOff }) => ({
    id: "resp_1",
    object: "response",
    model: "m",
    status: cutOff ? "incomplete" : "completed",
    error: null,
    incomplete_details: cutOff ? { reason: "max_output_tokens" } : null,
    output: [
      {
        id: "rs_1",
        type: "reasoning",
        summary: [],
        content: [{ type: "reasoning_text", text: "Hm." }],
      },
      {
        id: "msg_1",
        type: "message",
        role: "assistant",
        status: "completed",
        content: [{ type: "output_text", text, annotations: [], logprobs: [] }],
      },
      ...(calls.length > 0
        ? [
            {
              id: "cu_1",
              type: "computer_call",
              call_id: "call_a",
              status: "completed",
              actions: calls.map((call) => ({ type: call.name, ...call.arguments })),
            },
          ]
        : []),
    ],
    usage: {
      input_tokens: 100,
      input_tokens_details: { cached_tokens: 60 },
      output_tokens: 10,
      output_tokens_details: { reasoning_tokens: 7 },
      total_tokens: 110,
    },
  }),
};

const blocksOf = ({ messages }) => messages.flatMap(({ content }) => content);
const imagesOf = (body) =>
  blocksOf(body)
    .flatMap((block) => block.content ?? block)
    .filter(({ type }) => type === "image");

/** A Claude that takes pictures of 1,568 pixels a side, and as many cells of 28. */
const anthropic = {
  path: "/messages",
  keyIn: bearer,
  click: (x, y) => ({ name: "left_click", arguments: { coordinate: [x, y] } }),
  noCredit: anthropicError(
    400,
    INVALID,
    "Your credit balance is too low to access the Anthropic API.",
  ),
  filtered: anthropicError(400, INVALID, "Output blocked by content filtering policy"),
  wrongKey: anthropicError(401, "authentication_error", "invalid x-api-key"),
  pictures: (body) => imagesOf(body).map(({ source }) => source.data),
  calls: (body) =>
    blocksOf(body).flatMap(({ name, input }) => (name ? { name, arguments: input } : [])),
  fault(body) {
    if ("temperature" in body) return "`temperature` is deprecated for this model.";
    const blocks = blocksOf(body);
    if (blocks.some(({ text }) => text === ""))
      return "messages: text content blocks must be non-empty";
    const uses = blocks.filter(({ type }) => type === "tool_use");
    if (uses.length > 0 && body.tools?.[0].type !== "computer_toolset_20260801")
      return "The toolset is missing.";
    const isAnswered = (use) => {
      const result = blocks[blocks.indexOf(use) + 1];
      return result?.tool_use_id === use.id && result.toolset_name === "computer";
    };
    if (!uses.every(isAnswered))
      return "`tool_use` ids were found without `tool_result` blocks immediately after";
    const isOversized = ({ source, transformations }) => {
      const { width, height } = sizeOf(source.data);
      const measure = Math.max(width, height, Math.ceil(width / 28) * Math.ceil(height / 28));
      return measure > 1568 && transformations?.oversized_image === "error";
    };
    return imagesOf(body).some(isOversized) && "The image exceeds the model's maximum size.";
  },
  refusal: (message) => anthropicError(400, INVALID, message)(),
  answer: ({ text, calls, cutOff }) => ({
    id: "msg_1",
    type: "message",
    role: "assistant",
    model: "m",
    content: [
      { type: "thinking", thinking: "Hm.", signature: "c2lnbmVk" },
      { type: "text", text, citations: null },
      ...calls.map(({ name, arguments: input }) => ({
        type: "tool_use",
        id: "toolu_a",
        caller: { type: "direct" },
        toolset_name: "computer",
        name,
        input,
      })),
    ],
    stop_reason: cutOff ? "max_tokens" : calls.length > 0 ? "tool_use" : "end_turn",
    usage: {
      input_tokens: 30,
      cache_creation_input_tokens: 10,
      cache_read_input_tokens: 60,
      output_tokens: 10,
    },
  }),
};

const partsOf = ({ contents }) => contents.flatMap(({ parts }) => parts);

/** A Gemini that thinks, and gives one candidate without log-probabilities. */
const gemini = {
  path: "/models/m:generateContent",
  listing: () => ({ models: [{ name: "models/m" }] }),
  keyIn: (headers) => headers["x-goog-api-key"],
  click: (x, y, { width, height }) => ({
    name: "click",
    arguments: { x: (1000 * x) / width, y: (1000 * y) / height },
  }),
  noCredit: googleError(429, "RESOURCE_EXHAUSTED", "Your prepayment credits are depleted."),
  filtered: reply(200, {
    promptFeedback: { blockReason: "PROHIBITED_CONTENT" },
    usageMetadata: { promptTokenCount: 100, totalTokenCount: 100 },
  }),
  wrongKey: googleError(400, "INVALID_ARGUMENT", "API key not valid. Please pass a valid API key."),
  rateLimited: (retryDelay) =>
    googleError(
      429,
      "RESOURCE_EXHAUSTED",
      "You exceeded your current quota, please check your plan and billing details.",
      [
        { "@type": "type.googleapis.com/google.rpc.QuotaFailure", violations: [] },
        { "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay },
      ],
    )(),
  pictures: (body) =>
    partsOf(body)
      .flatMap((part) => part.functionResponse?.parts ?? part)
      .flatMap(({ inlineData }) => inlineData?.data ?? []),
  calls: (body) =>
    partsOf(body).flatMap(({ functionCall: call }) =>
      call ? { name: call.name, arguments: call.args } : [],
    ),
  fault(body) {
    const { responseLogprobs, candidateCount } = body.generationConfig;
    if (responseLogprobs) return "Logprobs is not enabled for this model";
    if (candidateCount > 1) return "Multiple candidates is not enabled for this model";
    const parts = partsOf(body);
    const calls = parts.filter(({ functionCall }) => functionCall);
    if (calls.length > 0 && !body.tools?.[0].computerUse)
      return "The computer use tool is missing.";
    if (calls.some((call) => call.thoughtSignature !== "c2lnbmVk"))
      return "Function call is missing a thought_signature in functionCall parts.";
    const isAnswered = (call) => {
      const result = parts[parts.indexOf(call) + 1]?.functionResponse;
      return result?.name === call.functionCall.name && result.id === "a1" && result.response.url;
    };
    return (
      !calls.every(isAnswered) &&
      "A function response with the field 'url' must follow a function call."
    );
  },
  refusal: (message) => googleError(400, "INVALID_ARGUMENT", message)(),
  answer: ({ text, calls, cutOff }) => ({
    candidates: [
      {
        content: {
          role: "model",
          parts: [
            { text: "Hm.", thought: true },
            { text },
            ...calls.map(({ name, arguments: args }) => ({
              functionCall: { id: "a1", name, args },
              thoughtSignature: "c2lnbmVk",
            })),
          ],
        },
        finishReason: cutOff ? "MAX_TOKENS" : "STOP",
      },
    ],
    usageMetadata: {
      promptTokenCount: 100,
      candidatesTokenCount: 3,
      thoughtsTokenCount: 7,
      totalTokenCount: 110,
    },
    modelVersion: "m",
  }),
};

export const providers = { "openai-responses": openaiResponses, anthropic, gemini };

/** Of a PNG in base64. */
export function sizeOf(png) {
  const bytes = Buffer.from(png, "base64");
  return { width: bytes.readUInt32BE(16), height: bytes.readUInt32BE(20) };
}

/**
 * A provider's API on loopback, which counts 100 tokens read and 10 written. `model` is given a
 * sound request's `body`, `pictures` and earlier `calls`, and returns `{text, calls, cutOff}` or a Response.
 */
export function startProvider(api, model) {
  const provider = providers[api];
  return startScriptedServer(async (body) => {
    const fault = provider.fault(body);
    if (fault) return provider.refusal(fault);
    const said = await model({
      body,
      pictures: provider.pictures(body),
      calls: provider.calls(body),
    });
    if (said instanceof Response) return said;
    return Response.json(provider.answer({ text: "Next.", calls: [], ...said }));
  }, provider);
}
