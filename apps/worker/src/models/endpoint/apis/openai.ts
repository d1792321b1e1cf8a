import type { Completion } from "@tandem/core/llm";
import OpenAI from "openai";
import { z } from "zod";
import type { ListedModel, Transport } from "./api.ts";
import { readListing } from "./listing.ts";

/** What some servers give in place of a log-probability that they do not know. */
const SENTINEL = -9999;

const tokenSchema = z.object({ token: z.string(), logprob: z.number().gt(SENTINEL) });

/** One unknown log-probability spoils a mean, so then none is kept. */
export const logprobsSchema = z
  .array(
    tokenSchema.extend({ top_logprobs: z.array(tokenSchema.nullable().catch(null)).nullish() }),
  )
  .min(1)
  .transform(
    (tokens): NonNullable<Completion["tokens"]> =>
      tokens.map(({ token, logprob, top_logprobs }) => {
        const rivals = (top_logprobs ?? []).flatMap((one) =>
          one ? { text: one.token, logprob: one.logprob } : [],
        );
        return { text: token, logprob, ...(rivals.length > 0 && { rivals }) };
      }),
  )
  .optional()
  .catch(undefined);

export function openaiClient({ url, key, fetch }: Transport): OpenAI {
  // All is given, or the SDK would send this machine's OPENAI_* credentials to any server.
  return new OpenAI({
    baseURL: url,
    apiKey: key || "none",
    adminAPIKey: null,
    organization: null,
    project: null,
    defaultHeaders: { Authorization: key ? `Bearer ${key}` : null },
    fetch,
    maxRetries: 0,
    logLevel: "off",
  });
}

export async function listModels(transport: Transport): Promise<ListedModel[] | undefined> {
  return readListing(await openaiClient(transport).get("/models", { signal: transport.signal }));
}

export function dataUrl(png: string): string {
  return `data:image/png;base64,${png}`;
}
