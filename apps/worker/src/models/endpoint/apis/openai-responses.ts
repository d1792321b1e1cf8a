import { type ToolCall, writeToolCall } from "@tandem/core/llm";
import type OpenAI from "openai";
import { z } from "zod";
import { failureIn } from "../server-failure.ts";
import { type Api, RIVALS, type WireMessage } from "./api.ts";
import { dataUrl, listModels, logprobsSchema, openaiClient } from "./openai.ts";

/** The SDK's type demands `pending_safety_checks`, which the API refuses with this tool. */
interface EarlierCall {
  type: "computer_call";
  id: string;
  call_id: string;
  status: "completed";
  actions: Record<string, unknown>[];
}
type Item = OpenAI.Responses.ResponseInputItem | EarlierCall;
type Request = Omit<OpenAI.Responses.ResponseCreateParamsNonStreaming, "input"> & { input: Item[] };

const actionSchema = z.looseObject({ type: z.string() });

/** Of all kinds of item, only messages have words for us, and only computer calls have actions. */
const itemSchema = z.object({
  type: z.string(),
  content: z
    .array(
      z.object({
        text: z.string().optional(),
        refusal: z.string().optional(),
        logprobs: logprobsSchema,
      }),
    )
    .nullish(),
  actions: z.array(actionSchema).nullish(),
  action: actionSchema.nullish(),
  pending_safety_checks: z.array(z.unknown()).nullish(),
});

const bodySchema = z.object({
  model: z.string().optional().catch(undefined),
  status: z.enum(["completed", "incomplete"]).optional(),
  output: z.array(itemSchema),
});

const count = z.number().nonnegative();
const billSchema = z.object({ usage: z.object({ input_tokens: count, output_tokens: count }) });

function toItems(messages: readonly WireMessage[], fullSize: () => boolean): Item[] {
  return messages.flatMap(({ role, text, png, call }, index): Item[] => {
    if (!png) {
      // Without a phase, words before a call would read as a final answer.
      const phase = call && "commentary";
      const words: Item[] = text ? [{ type: "message", role, content: text, phase }] : [];
      if (!call) return words;
      const actions = [{ ...call.arguments, type: call.name }];
      const ids = { id: `cu_${index}`, call_id: `call_${index}` };
      return [...words, { type: "computer_call", ...ids, status: "completed", actions }];
    }
    // At any other detail a large picture is shrunk, and points would be in those pixels.
    const image = { image_url: dataUrl(png), ...(fullSize() && { detail: "original" as const }) };
    if (messages[index - 1]?.call) {
      const output = { type: "computer_screenshot" as const, ...image };
      return [{ type: "computer_call_output", call_id: `call_${index - 1}`, output }];
    }
    const content: OpenAI.Responses.ResponseInputContent[] = [
      { type: "input_image", detail: "high", ...image },
    ];
    if (text) content.push({ type: "input_text", text });
    return [{ type: "message", role, content }];
  });
}

function callsIn(item: z.infer<typeof itemSchema>): ToolCall[] {
  const { actions, action, pending_safety_checks: checks } = item;
  // A call without an action must not read as an answer without a call, which ends the task.
  return (actions?.length ? actions : [action ?? { type: "" }]).map(({ type, ...given }) => ({
    name: type,
    arguments: { ...given, ...(checks?.length && { pending_safety_checks: checks }) },
  }));
}

export const openaiResponses: Api = {
  listModels,

  send(transport, { model, messages, temperature, maxTokens, rivals, computerUse }, sends) {
    const logprobs = !computerUse && sends("logprobs");
    const body: Request = {
      model,
      input: toItems(messages, () => sends("full_size")),
      max_output_tokens: maxTokens,
      // Each request is whole, so OpenAI need keep no screenshot.
      store: false,
      ...(sends("temperature") && { temperature }),
      ...(computerUse && { tools: [{ type: "computer" }] }),
      ...(logprobs && { include: ["message.output_text.logprobs"] }),
      ...(logprobs && rivals && sends("top_logprobs") && { top_logprobs: RIVALS }),
    };
    return openaiClient(transport).post("/responses", { body, signal: transport.signal });
  },

  tokensIn(body) {
    const usage = billSchema.safeParse(body).data?.usage;
    return usage && { prompt: usage.input_tokens, completion: usage.output_tokens };
  },

  read(body) {
    const { data } = bodySchema.safeParse(body);
    if (!data) throw failureIn(body, "a response");
    const ofType = (wanted: string): typeof data.output =>
      data.output.filter(({ type }) => type === wanted);
    const parts = ofType("message").flatMap(({ content }) => content ?? []);
    const prose = parts.map(({ text, refusal }) => text ?? refusal ?? "").join("\n");
    const calls = ofType("computer_call").flatMap(callsIn).map(writeToolCall);
    const tokens = parts.length === 1 ? parts[0]?.logprobs : undefined;
    const cutOff = data.status === "incomplete" || parts.some(({ refusal }) => refusal);
    const text = [prose, ...calls].filter(Boolean).join("\n");
    const completion = { text, ...(tokens && { tokens }), ...(cutOff && { cutOff }) };
    return { completions: [completion], servedAs: data.model };
  },
};
