import { type ModelRole, modelRoles } from "@tandem/core/agent";
import { defaultPrompt, type Prompt, promptFaults, promptSchema } from "@tandem/core/chat";
import { InputError, nameSchema } from "@tandem/core/common";
import { addressSchema, defaultLimits, limitsSchema, pricesSchema } from "@tandem/core/endpoints";
import type { Endpoint, EndpointSettings, EndpointVersion } from "@tandem/db";
import { z } from "zod";

const DEFAULT_MAX_TOKENS = 512;

const { minPixels, maxPixels } = promptSchema.shape;

const promptRequest = z
  .strictObject({
    ...promptSchema.omit({ version: true }).shape,
    minPixels: minPixels.unwrap().nullable(),
    maxPixels: maxPixels.unwrap().nullable(),
  })
  .partial()
  .describe("What is left out is the role's built-in prompt, or in a change stays as it is.");

const settings = {
  url: addressSchema,
  model: z
    .string()
    .trim()
    .regex(/^[^\p{Cc}\p{Cs}]{1,300}$/u, "must be one line of plain text.")
    .describe("Its name on the server."),
  key: z
    .string()
    .trim()
    .regex(/^[\x21-\x7e]{1,4000}$/, "must be printable ASCII, without spaces.")
    .nullish()
    .describe("Sent as a bearer token. It is stored encrypted, and never shown again."),
  prompt: promptRequest.optional(),
  maxTokens: z.int().min(1).max(200_000).optional().describe("The most tokens in one answer."),
  limits: limitsSchema.partial().optional(),
  prices: pricesSchema.nullish(),
};

export const registrationSchema = z.strictObject({
  name: nameSchema,
  role: z.enum(modelRoles),
  ...settings,
});
export const changeSchema = z.strictObject(settings).partial();
type Change = z.infer<typeof changeSchema>;

/** Texts that were never edited follow the other choices. */
function promptOf(
  role: ModelRole,
  given: z.infer<typeof promptRequest> = {},
  old?: Prompt,
): Prompt {
  if (given.points && role !== "planner")
    throw InputError.at("prompt.points", "applies only to a planner.");
  const usual = old && defaultPrompt(role, { dialect: old.dialect, screenshot: old.screenshot });
  const kept = old && {
    ...old,
    template: old.template === usual?.template ? undefined : old.template,
  };
  const merged = { points: true, ...kept, ...given };
  const prompt = defaultPrompt(role, {
    ...merged,
    minPixels: merged.minPixels ?? undefined,
    maxPixels: merged.maxPixels ?? undefined,
  });
  const faults = promptFaults(role, prompt);
  if (faults.length > 0)
    throw new InputError(faults.map((message) => ({ field: "prompt", message })));
  return prompt;
}

export function registeredSettings(request: z.infer<typeof registrationSchema>): EndpointSettings {
  const {
    role,
    url,
    model,
    key,
    prompt,
    limits,
    maxTokens = DEFAULT_MAX_TOKENS,
    prices = null,
  } = request;
  return {
    url,
    model,
    key,
    maxTokens,
    prices,
    prompt: promptOf(role, prompt),
    limits: { ...defaultLimits, ...limits },
  };
}

export function changedSettings(
  change: Change,
  old: Endpoint,
  newest: EndpointVersion,
): EndpointSettings {
  const {
    url = old.url,
    key,
    model = newest.model,
    maxTokens = newest.maxTokens,
    prices = old.prices,
  } = change;
  // Or a new address would be a way to read the key.
  if (old.sealedKey && key === undefined && new URL(url).origin !== new URL(old.url).origin) {
    throw InputError.at(
      "key",
      "must be given again, or removed, when the address names another server.",
    );
  }
  const prompt = change.prompt
    ? promptOf(newest.role, change.prompt, newest.prompt)
    : newest.prompt;
  return {
    url,
    key,
    model,
    maxTokens,
    prices,
    prompt,
    limits: { ...old.limits, ...change.limits },
  };
}
