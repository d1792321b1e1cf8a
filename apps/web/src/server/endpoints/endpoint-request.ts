import { type ModelRole, modelRoles } from "@tandem/core/agents";
import { InputError, nameSchema } from "@tandem/core/common";
import {
  addressSchema,
  DEFAULT_MAX_TOKENS,
  dailyCapSchema,
  defaultLimits,
  defaultPrompt,
  type Limits,
  limitsSchema,
  type Prompt,
  pricesSchema,
  promptFaults,
  promptSchema,
} from "@tandem/core/llm";
import {
  canonicalJson,
  type Endpoint,
  type EndpointSettings,
  type EndpointVersion,
} from "@tandem/db";
import { z } from "zod";

/** A field in which null restores the default. */
const clearable = <Field extends z.ZodType>(field: Field): z.ZodOptional<z.ZodNullable<Field>> =>
  field.nullish();

const { dialect, system, template, screenshot, points, minPixels, maxPixels } = promptSchema.shape;
const { concurrency, timeoutSeconds, retries } = limitsSchema.shape;

const promptRequest = z
  .strictObject({
    dialect: dialect.optional(),
    system: clearable(system),
    template: clearable(template),
    screenshot: screenshot.optional(),
    points: clearable(points),
    minPixels: clearable(minPixels.unwrap()),
    maxPixels: clearable(maxPixels.unwrap()),
  })
  .describe("Null is the role's built-in choice. What is left out of a change stays as it is.");

const limitsRequest = z
  .strictObject({
    concurrency: clearable(concurrency),
    timeoutSeconds: clearable(timeoutSeconds),
    retries: clearable(retries),
  })
  .describe("Null is the default. What is left out of a change stays as it is.");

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
  maxTokens: clearable(z.int().min(1).max(200_000)).describe("The most tokens in one answer."),
  limits: limitsRequest.optional(),
  prices: pricesSchema.nullish(),
  dailyCap: dailyCapSchema.optional(),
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
  const merged = { ...kept, ...given };
  const prompt = defaultPrompt(role, {
    ...merged,
    system: merged.system ?? undefined,
    template: merged.template ?? undefined,
    points: merged.points ?? true,
    minPixels: merged.minPixels ?? undefined,
    maxPixels: merged.maxPixels ?? undefined,
  });
  const faults = promptFaults(role, prompt);
  if (faults.length > 0)
    throw new InputError(faults.map((message) => ({ field: "prompt", message })));
  // Saving a form that holds an older prompt as it was makes no new version.
  return old && canonicalJson({ ...prompt, version: old.version }) === canonicalJson(old)
    ? old
    : prompt;
}

function limitsOf(given: Change["limits"], old?: Limits): Limits {
  const merged = { ...old, ...given };
  return {
    concurrency: merged.concurrency ?? defaultLimits.concurrency,
    timeoutSeconds: merged.timeoutSeconds ?? defaultLimits.timeoutSeconds,
    retries: merged.retries ?? defaultLimits.retries,
  };
}

export function registeredSettings(request: z.infer<typeof registrationSchema>): EndpointSettings {
  const { role, url, model, key, prompt, limits, maxTokens, prices = null, dailyCap } = request;
  return {
    url,
    model,
    key,
    maxTokens: maxTokens ?? DEFAULT_MAX_TOKENS,
    prices,
    dailyCap,
    prompt: promptOf(role, prompt),
    limits: limitsOf(limits),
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
    maxTokens: maxTokens ?? DEFAULT_MAX_TOKENS,
    prices,
    dailyCap: change.dailyCap,
    prompt,
    limits: limitsOf(change.limits, old.limits),
  };
}
