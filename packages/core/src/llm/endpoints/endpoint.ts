import { z } from "zod";
import { promptSchema } from "../chat/prompt.ts";
import { apiNames, DEFAULT_API, extraBodySchema } from "./api.ts";

function isServerAddress(text: string): boolean {
  if (!URL.canParse(text) || /[\p{Cc}\p{Cs}]/u.test(text)) return false;
  const { protocol, username, password, search, hash } = new URL(text);
  return /^https?:$/.test(protocol) && !username && !password && !search && !hash;
}

/** Every member can read an address, so it may hold no secret. */
export const addressSchema = z
  .string()
  .trim()
  .max(2000)
  .refine(isServerAddress, "must be an http or https address, without a password or a query.")
  .overwrite((url) => url.replace(/(\/chat\/completions|(?<=\/v1)\/(responses|messages))?\/?$/, ""))
  .describe(
    "What comes before the API's own path, such as /chat/completions. It usually ends in /v1.",
  );

export const limitsSchema = z.strictObject({
  concurrency: z.int().min(1).max(256).describe("Requests in flight, over all workers."),
  timeoutSeconds: z.number().positive().max(300).describe("For each try."),
  retries: z.int().min(0).max(10).describe("Further tries after a server's failure."),
});
export type Limits = z.infer<typeof limitsSchema>;

export const defaultLimits: Limits = { concurrency: 4, timeoutSeconds: 60, retries: 3 };

const price = z
  .number({
    error: ({ input }) =>
      input === undefined || input === null
        ? "is needed too. Give both prices, with 0 for what is free, or neither."
        : undefined,
  })
  .nonnegative()
  .max(1_000_000);

export const pricesSchema = z
  .strictObject({ input: price, output: price })
  .describe("US dollars for a million tokens.");
export type Prices = z.infer<typeof pricesSchema>;

/** What an endpoint's model row holds: all that can change an answer, and so never changes. */
export const endpointSourceSchema = z.object({
  /** The id of the endpoint that serves it. */
  endpoint: z.string(),
  version: z.int(),
  api: z.enum(apiNames).default(DEFAULT_API),
  /** Its name on the server. */
  model: z.string(),
  maxTokens: z.int(),
  prompt: promptSchema,
  extraBody: extraBodySchema.default({}),
});
export type EndpointSource = z.infer<typeof endpointSourceSchema>;
