import Anthropic from "@anthropic-ai/sdk";
import { writeToolCall } from "@tandem/core/llm";
import { z } from "zod";
import { failureIn } from "../server-failure.ts";
import type { Api, Transport, WireMessage } from "./api.ts";
import { readListing } from "./listing.ts";

const OFF = { enabled: false };
/** Without the members that the lab has no action for. */
const TOOLSET: Anthropic.ComputerToolset20260801 = {
  type: "computer_toolset_20260801",
  configs: {
    cursor_position: OFF,
    hold_key: OFF,
    left_mouse_down: OFF,
    left_mouse_up: OFF,
    middle_click: OFF,
    triple_click: OFF,
    zoom: OFF,
  },
};

const WHOLE: readonly string[] = [
  "end_turn",
  "stop_sequence",
  "tool_use",
] satisfies Anthropic.StopReason[];

const bodySchema = z.object({
  model: z.string().optional().catch(undefined),
  stop_reason: z.string().nullish(),
  content: z.array(
    z.object({
      type: z.string(),
      text: z.string().optional(),
      name: z.string().optional(),
      input: z.record(z.string(), z.unknown()).optional(),
    }),
  ),
});

const count = z.number().nonnegative();
const billSchema = z.object({
  usage: z.object({
    input_tokens: count,
    cache_creation_input_tokens: count.nullish(),
    cache_read_input_tokens: count.nullish(),
    output_tokens: count,
  }),
});

function clientOf({ url, key, fetch }: Transport): Anthropic {
  return new Anthropic({
    // The SDK adds the version itself.
    baseURL: url.replace(/\/v1$/, ""),
    // Without a key, it would look for this machine's credentials.
    apiKey: key || "none",
    fetch,
    maxRetries: 0,
    // Without one it refuses a large token cap. Ours, which is shorter, is the signal.
    timeout: Anthropic.DEFAULT_TIMEOUT,
    logLevel: "off",
    openTelemetry: false,
  });
}

function toMessages(
  turns: readonly WireMessage[],
  fullSize: () => boolean,
): Anthropic.MessageParam[] {
  return turns.map(({ role, text, png, call }, index) => {
    const content: Anthropic.ContentBlockParam[] = [];
    if (png) {
      const image: Anthropic.ImageBlockParam = {
        type: "image",
        source: { type: "base64", media_type: "image/png", data: png },
        // Or a large picture would be shrunk in silence, and points would be in those pixels.
        ...(fullSize() && { transformations: { oversized_image: "error" } }),
      };
      const result: Anthropic.ToolResultBlockParam = {
        type: "tool_result",
        tool_use_id: `toolu_${index - 1}`,
        toolset_name: "computer",
        content: [image],
      };
      content.push(turns[index - 1]?.call ? result : image);
    }
    if (text) content.push({ type: "text", text });
    if (call) {
      const { name, arguments: input } = call;
      content.push({
        type: "tool_use",
        id: `toolu_${index}`,
        toolset_name: "computer",
        name,
        input,
      });
    }
    return { role: role === "assistant" ? role : "user", content };
  });
}

/** The API no longer has a temperature, and never had several choices or log-probabilities. */
export const anthropic: Api = {
  async listModels(transport) {
    const options = { query: { limit: 1000 }, signal: transport.signal };
    return readListing(await clientOf(transport).get("/v1/models", options));
  },

  send(transport, { model, messages, maxTokens, computerUse }, sends) {
    const turns = messages.filter(({ role }) => role !== "system");
    return clientOf(transport).messages.create(
      {
        model,
        max_tokens: maxTokens,
        system: messages.find(({ role }) => role === "system")?.text,
        messages: toMessages(turns, () => sends("full_size")),
        ...(computerUse && {
          tools: [TOOLSET],
          tool_choice: { type: "auto", disable_parallel_tool_use: true },
        }),
      },
      { signal: transport.signal },
    );
  },

  tokensIn(body) {
    const usage = billSchema.safeParse(body).data?.usage;
    if (!usage) return undefined;
    const cached = (usage.cache_creation_input_tokens ?? 0) + (usage.cache_read_input_tokens ?? 0);
    return { prompt: usage.input_tokens + cached, completion: usage.output_tokens };
  },

  read(body) {
    const { data } = bodySchema.safeParse(body);
    if (!data) throw failureIn(body, "a message");
    const parts = data.content.map(({ type, text, name = "", input = {} }) =>
      type === "tool_use" ? writeToolCall({ name, arguments: input }) : text,
    );
    const cutOff = !WHOLE.includes(data.stop_reason ?? "end_turn");
    const completion = { text: parts.filter(Boolean).join("\n"), ...(cutOff && { cutOff }) };
    return { completions: [completion], servedAs: data.model };
  },
};
