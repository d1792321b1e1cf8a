import { type Content, Environment, GoogleGenAI, type Part } from "@google/genai";
import { type Completion, writeToolCall } from "@tandem/core/llm";
import { z } from "zod";
import { failureIn, ServerFailure } from "../server-failure.ts";
import { type Api, RIVALS, type Transport, type WireMessage } from "./api.ts";

/** Google's stand-in for the signature of a call that has none. */
const NO_SIGNATURE = "skip_thought_signature_validator";
/** In characters. A signature holds the thoughts, and is kept in an output that must stay readable. */
const LONGEST_SIGNATURE = 30_000;

// The API leaves out whatever is zero or empty.
const tokenSchema = z
  .object({ token: z.string().default(""), logProbability: z.number().default(0) })
  .transform(({ token, logProbability }) => ({ text: token, logprob: logProbability }));

const partSchema = z.object({
  text: z.string().optional(),
  thought: z.boolean().optional(),
  thoughtSignature: z.string().max(LONGEST_SIGNATURE).optional().catch(undefined),
  functionCall: z
    .object({
      id: z.string().optional(),
      name: z.string(),
      args: z.record(z.string(), z.unknown()).default({}),
    })
    .optional(),
});

const candidateSchema = z.object({
  content: z.object({ parts: z.array(partSchema).optional() }).optional(),
  finishReason: z.string().default("STOP"),
  logprobsResult: z
    .object({
      chosenCandidates: z.array(tokenSchema).min(1),
      topCandidates: z.array(z.object({ candidates: z.array(tokenSchema) })).optional(),
    })
    .optional()
    .catch(undefined),
});

const bodySchema = z.object({
  modelVersion: z.string().optional().catch(undefined),
  candidates: z.array(candidateSchema).min(1),
});

const blockedSchema = z.object({ promptFeedback: z.object({ blockReason: z.string() }) });

const count = z.number().nonnegative().default(0);
const billSchema = z.object({
  usageMetadata: z.object({
    promptTokenCount: count,
    toolUsePromptTokenCount: count,
    candidatesTokenCount: count,
    thoughtsTokenCount: count,
  }),
});

function clientOf({ url, key, fetch }: Transport): GoogleGenAI {
  // All is given, or the SDK would use this machine's GOOGLE_* settings and credentials.
  return new GoogleGenAI({
    enterprise: false,
    apiKey: key || "none",
    httpOptions: { baseUrl: url, apiVersion: /\/v\d\w*$/.test(url) ? "" : "v1beta", fetch },
  });
}

function toContents(turns: readonly WireMessage[]): Content[] {
  return turns.map(({ role, text, png, call }, index) => {
    const parts: Part[] = [];
    if (png) {
      const image = { inlineData: { mimeType: "image/png", data: png } };
      const { id, name } = turns[index - 1]?.call ?? {};
      // The tool wants the page's address with each result, and an agent is not told it.
      const result = {
        functionResponse: { id, name, response: { url: "unknown" }, parts: [image] },
      };
      parts.push(name ? result : image);
    }
    if (text) parts.push({ text });
    if (call) {
      const functionCall = { id: call.id, name: call.name, args: call.arguments };
      parts.push({ functionCall, thoughtSignature: call.signature ?? NO_SIGNATURE });
    }
    return { role: role === "assistant" ? "model" : "user", parts };
  });
}

function completionOf(candidate: z.infer<typeof candidateSchema>): Completion {
  const { content, finishReason, logprobsResult: logprobs } = candidate;
  const parts = (content?.parts ?? []).filter(({ thought }) => !thought);
  const prose = parts.map(({ text }) => text ?? "").join("");
  const calls = parts.flatMap(({ functionCall: call, thoughtSignature: signature }) =>
    call ? writeToolCall({ name: call.name, arguments: call.args, id: call.id, signature }) : [],
  );
  const tokens = logprobs?.chosenCandidates.map((token, index) => {
    const rivals = logprobs.topCandidates?.[index]?.candidates;
    return { ...token, ...(rivals && { rivals }) };
  });
  return {
    text: [prose, ...calls].filter(Boolean).join("\n"),
    ...(tokens && { tokens }),
    ...(finishReason !== "STOP" && { cutOff: true }),
  };
}

export const gemini: Api = {
  async listModels(transport) {
    const config = { pageSize: 1000, abortSignal: transport.signal };
    const { page } = await clientOf(transport).models.list({ config });
    return page.map(({ name = "" }) => ({ id: name.replace(/^models\//, "") }));
  },

  send(transport, call, sends) {
    const { model, messages, count, temperature, maxTokens, seed, rivals, computerUse } = call;
    const logprobs = !computerUse && sends("logprobs");
    return clientOf(transport).models.generateContent({
      model,
      contents: toContents(messages.filter(({ role }) => role !== "system")),
      config: {
        abortSignal: transport.signal,
        // Or the SDK would make further requests, which nothing has admitted or counts.
        automaticContinuation: false,
        systemInstruction: messages.find(({ role }) => role === "system")?.text,
        maxOutputTokens: maxTokens,
        ...(sends("temperature") && { temperature }),
        ...(count > 1 && sends("n") && { candidateCount: count }),
        ...(seed !== undefined && sends("seed") && { seed }),
        ...(logprobs && { responseLogprobs: true }),
        ...(logprobs && rivals && sends("top_logprobs") && { logprobs: RIVALS }),
        ...(computerUse && {
          tools: [{ computerUse: { environment: Environment.ENVIRONMENT_BROWSER } }],
        }),
      },
    });
  },

  tokensIn(body) {
    const usage = billSchema.safeParse(body).data?.usageMetadata;
    return (
      usage && {
        prompt: usage.promptTokenCount + usage.toolUsePromptTokenCount,
        completion: usage.candidatesTokenCount + usage.thoughtsTokenCount,
      }
    );
  },

  read(body) {
    const { data } = bodySchema.safeParse(body);
    if (data)
      return { completions: data.candidates.map(completionOf), servedAs: data.modelVersion };
    const reason = blockedSchema.safeParse(body).data?.promptFeedback.blockReason;
    if (!reason) throw failureIn(body, "generated content");
    throw new ServerFailure(`The prompt was blocked: ${reason}.`, { kind: "filtered" });
  },
};
