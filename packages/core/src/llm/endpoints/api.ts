import { z } from "zod";
import type { PromptDialectName } from "../dialects/dialects.ts";
import type { PixelLimits } from "../dialects/space.ts";

export const apiNames = ["openai-chat", "openai-responses", "anthropic", "gemini"] as const;
export type ApiName = (typeof apiNames)[number];

export const DEFAULT_API: ApiName = "openai-chat";

/** Claude shrinks a larger picture, and answers in the pixels that are left. Newer models take more. */
export const CLAUDE_LIMITS = { maxPixels: 1_150_000, maxSide: 1568 };

/** An endpoint's limits unless others are chosen. Claude shrinks behind any API, a gateway's too. */
export function usualPixelLimits(api: ApiName, model: string): PixelLimits {
  return api === "anthropic" || /claude/i.test(model) ? CLAUDE_LIMITS : {};
}

/** Hosted models think before they answer, and the cap counts their thoughts. */
const TOKENS_WITH_THOUGHTS = 4096;

interface ApiFacts {
  title: string;
  /** An example: its maker's, where it has one. */
  url: string;
  /** By default. */
  maxTokens: number;
  /** The dialect of its computer-use tool. */
  toolDialect?: PromptDialectName;
}

export const apis: Record<ApiName, ApiFacts> = {
  "openai-chat": {
    title: "OpenAI-compatible chat",
    url: "http://localhost:8000/v1",
    maxTokens: 512,
  },
  "openai-responses": {
    title: "OpenAI Responses",
    url: "https://api.openai.com/v1",
    maxTokens: TOKENS_WITH_THOUGHTS,
    toolDialect: "openai-computer",
  },
  anthropic: {
    title: "Anthropic Messages",
    url: "https://api.anthropic.com/v1",
    maxTokens: TOKENS_WITH_THOUGHTS,
    toolDialect: "anthropic-computer",
  },
  gemini: {
    title: "Gemini",
    url: "https://generativelanguage.googleapis.com/v1beta",
    maxTokens: TOKENS_WITH_THOUGHTS,
    toolDialect: "gemini-computer",
  },
};

/** The one API that a dialect works with, if it is a tool's. */
export function apiOfDialect(dialect: PromptDialectName): ApiName | undefined {
  return apiNames.find((name) => apis[name].toolDialect === dialect);
}

/** They say what is asked, or make an answer arrive in a way that could not be counted. */
const RESERVED_FIELDS = ["model", "messages", "input", "contents", "stream", "background"];
const MOST_CHARACTERS = 10_000;

export const extraBodySchema = z
  .record(z.string(), z.unknown(), { error: "must be a JSON object." })
  .superRefine((fields, context) => {
    const json = JSON.stringify(fields);
    const faults = [
      ...RESERVED_FIELDS.filter((name) => name in fields).map((name) => `cannot set "${name}".`),
      ...(json.length > MOST_CHARACTERS ? [`must be at most ${MOST_CHARACTERS} characters.`] : []),
      ...(/\\u(0000|d[89a-f])/.test(json) ? ["must hold only plain text."] : []),
    ];
    for (const message of faults) context.addIssue({ code: "custom", message });
  })
  .describe("Merged into each request's JSON. Null in a field leaves that field out.");
export type ExtraBody = z.infer<typeof extraBodySchema>;
