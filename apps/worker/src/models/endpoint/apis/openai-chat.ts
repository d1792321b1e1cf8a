import type { Completion } from "@tandem/core/llm";
import type OpenAI from "openai";
import { z } from "zod";
import { failureIn, ServerFailure } from "../server-failure.ts";
import { type Api, RIVALS, type WireMessage } from "./api.ts";
import { dataUrl, listModels, logprobsSchema, openaiClient } from "./openai.ts";

const messageSchema = z.object({
  content: z.union([z.string(), z.array(z.object({ text: z.string().optional() }))]).nullish(),
  tool_calls: z
    .array(z.object({ function: z.object({ name: z.string(), arguments: z.unknown() }) }))
    .nullish(),
});

/** Gemini's compatible route adds the filter's name. */
const CUT_OFF = /^(length$|content_filter)/;

/** OpenRouter, vLLM and DeepSeek say with status 200 that they failed while the model wrote. */
const BROKE_OFF = /^(error|abort|insufficient_system_resource)$/;

const choiceSchema = z
  .object({
    message: messageSchema.optional(),
    finish_reason: z.string().nullish(),
    error: z.unknown().optional(),
    logprobs: z.object({ content: logprobsSchema }).optional().catch(undefined),
  })
  .refine(({ message, finish_reason }) => message || CUT_OFF.test(finish_reason ?? ""));

const bodySchema = z.object({
  model: z.string().optional().catch(undefined),
  choices: z.array(choiceSchema).min(1),
});

const count = z.number().nonnegative();
const billSchema = z.object({
  usage: z.object({
    prompt_tokens: count,
    completion_tokens: count.nullish(),
    total_tokens: count.nullish().catch(null),
  }),
});

function toMessage({ role, text, png }: WireMessage): OpenAI.ChatCompletionMessageParam {
  if (!png) return { role, content: text };
  const image = { type: "image_url", image_url: { url: dataUrl(png) } } as const;
  return { role: "user", content: text ? [image, { type: "text", text }] : [image] };
}

/** A tool call is put back as the text that the model wrote, malformed or not. */
function textOf({ content, tool_calls }: z.infer<typeof messageSchema> = {}): string {
  const prose = Array.isArray(content) ? content.map(({ text }) => text ?? "").join("") : content;
  const calls = (tool_calls ?? []).map(({ function: call }) => {
    const given =
      typeof call.arguments === "string" ? call.arguments : JSON.stringify(call.arguments);
    return `<tool_call>\n{"name": ${JSON.stringify(call.name)}, "arguments": ${given}}\n</tool_call>`;
  });
  return [prose, ...calls].filter(Boolean).join("\n");
}

export const openaiChat: Api = {
  listModels,

  send(transport, { model, messages, count, temperature, maxTokens, seed, rivals }, sends) {
    const logprobs = sends("logprobs");
    return openaiClient(transport).chat.completions.create(
      {
        model,
        messages: messages.map(toMessage),
        ...(sends("max_tokens") ? { max_tokens: maxTokens } : { max_completion_tokens: maxTokens }),
        ...(sends("temperature") && { temperature }),
        ...(count > 1 && sends("n") && { n: count }),
        ...(seed !== undefined && sends("seed") && { seed }),
        ...(logprobs && { logprobs }),
        ...(logprobs && rivals && sends("top_logprobs") && { top_logprobs: RIVALS }),
      },
      { signal: transport.signal },
    );
  },

  tokensIn(body) {
    const usage = billSchema.safeParse(body).data?.usage;
    if (!usage) return undefined;
    const { prompt_tokens: prompt, completion_tokens: written, total_tokens: total } = usage;
    if (typeof (written ?? total) !== "number") return undefined;
    // At xAI, thinking is billed and is in the total, but is not among the completion's tokens.
    return { prompt, completion: Math.max(written ?? 0, (total ?? 0) - prompt) };
  },

  read(body) {
    const { data } = bodySchema.safeParse(body);
    if (!data) throw failureIn(body, "a chat completion");
    const broken = data.choices.find(({ finish_reason }) => BROKE_OFF.test(finish_reason ?? ""));
    if (broken?.error) throw failureIn(broken, "whole");
    if (broken) throw new ServerFailure(`The answer broke off: ${broken.finish_reason}.`);
    const completions = data.choices.map(
      ({ message, finish_reason, logprobs }): Completion => ({
        text: textOf(message),
        ...(logprobs?.content && { tokens: logprobs.content }),
        ...(CUT_OFF.test(finish_reason ?? "") && { cutOff: true }),
      }),
    );
    return { completions, servedAs: data.model };
  },
};
