import type { Completion, Tokens } from "@tandem/core/llm";
import { z } from "zod";
import { ServerFailure } from "./server-failure.ts";

/** What some servers give in place of a log-probability that they do not know. */
const SENTINEL = -9999;

const tokenSchema = z.object({ token: z.string(), logprob: z.number().gt(SENTINEL) });

const choiceSchema = z.object({
  message: z.object({
    content: z.union([z.string(), z.array(z.object({ text: z.string().optional() }))]).nullish(),
    tool_calls: z
      .array(z.object({ function: z.object({ name: z.string(), arguments: z.unknown() }) }))
      .nullish(),
  }),
  finish_reason: z.string().nullish(),
  // One unknown log-probability spoils a mean, so then none is kept.
  logprobs: z
    .object({
      content: z
        .array(
          tokenSchema.extend({
            top_logprobs: z.array(tokenSchema.nullable().catch(null)).nullish(),
          }),
        )
        .min(1),
    })
    .optional()
    .catch(undefined),
});

const tokenCount = z.number().nonnegative();

/** The SDK passes on whatever a server sends with status 200. */
const bodySchema = z.object({
  model: z.string().optional().catch(undefined),
  choices: z.array(choiceSchema).min(1),
});

const billSchema = z.object({
  usage: z.object({
    prompt_tokens: tokenCount,
    completion_tokens: tokenCount.nullish(),
    total_tokens: tokenCount.nullish().catch(null),
  }),
});

/** Nothing from a server that gives no counts, or only zeros. */
function billedTokens(body: unknown): Tokens | undefined {
  const usage = billSchema.safeParse(body).data?.usage;
  if (!usage) return undefined;
  const { prompt_tokens: prompt, completion_tokens: written, total_tokens: total } = usage;
  if (typeof (written ?? total) !== "number") return undefined;
  // At xAI, thinking is billed and is in the total, but is not among the completion's tokens.
  const completion = Math.max(written ?? 0, (total ?? 0) - prompt);
  return prompt + completion > 0 ? { prompt, completion } : undefined;
}

const NO_COMPLETION = "The server's answer is not a chat completion.";

/** An answer that is of no use, and that the server has charged for. */
export class BilledFailure extends ServerFailure {
  constructor(readonly tokens: Tokens) {
    super(NO_COMPLETION);
  }
}

export interface Answer {
  /** At least one, and perhaps fewer than were asked for. */
  completions: Completion[];
  /** What the server calls the model that answered. */
  servedAs?: string;
  tokens?: Tokens;
}

/** A tool call is put back as the text that the model wrote. */
function textOf({ content, tool_calls }: z.infer<typeof choiceSchema>["message"]): string {
  const prose = Array.isArray(content) ? content.map(({ text }) => text ?? "").join("") : content;
  const calls = (tool_calls ?? []).map(({ function: call }) => {
    const given =
      typeof call.arguments === "string" ? call.arguments : JSON.stringify(call.arguments);
    return `<tool_call>\n{"name": ${JSON.stringify(call.name)}, "arguments": ${given}}\n</tool_call>`;
  });
  return [prose, ...calls].filter(Boolean).join("\n");
}

export function toAnswer(body: unknown, redact: (text: string) => string): Answer {
  const parsed = bodySchema.safeParse(body);
  const billed = billedTokens(body);
  if (!parsed.success) throw billed ? new BilledFailure(billed) : new ServerFailure(NO_COMPLETION);
  const { model, choices } = parsed.data;
  const completions = choices.map(({ message, finish_reason, logprobs }): Completion => {
    const text = textOf(message);
    const tokens = logprobs?.content.map(({ token, logprob, top_logprobs }) => {
      const rivals = (top_logprobs ?? []).flatMap((one) =>
        one ? { text: one.token, logprob: one.logprob } : [],
      );
      return { text: token, logprob, ...(rivals.length > 0 && { rivals }) };
    });
    return {
      text: redact(text),
      // The tokens of a quoted key would spell it.
      ...(tokens && redact(text) === text && { tokens }),
      ...((finish_reason === "length" || finish_reason === "content_filter") && { cutOff: true }),
    };
  });
  return { completions, servedAs: model && redact(model), tokens: billed };
}
