import { type ModelRole, modelRoles } from "@tandem/core/agents";
import { InputError, newNameSchema } from "@tandem/core/common";
import {
  type ApiName,
  addressSchema,
  apiNames,
  apiOfDialect,
  apis,
  DEFAULT_API,
  dailyCapSchema,
  defaultLimits,
  defaultPrompt,
  extraBodySchema,
  type Limits,
  limitsSchema,
  type Prompt,
  pricesSchema,
  promptFaults,
  promptSchema,
  usualEarlierScreenshots,
  usualPixelLimits,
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

const { dialect, system, template, screenshot, points } = promptSchema.shape;
const { minPixels, maxPixels, maxSide, earlierScreenshots } = promptSchema.shape;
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
    maxSide: clearable(maxSide.unwrap()),
    earlierScreenshots: clearable(earlierScreenshots.unwrap()),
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
  api: clearable(z.enum(apiNames)).describe(`By default, ${DEFAULT_API}.`),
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
    .describe("It is stored encrypted, and never shown again."),
  prompt: promptRequest.optional(),
  maxTokens: clearable(z.int().min(1).max(200_000)).describe("The most tokens in one answer."),
  extraBody: clearable(extraBodySchema),
  limits: limitsRequest.optional(),
  prices: pricesSchema.nullish(),
  dailyCap: dailyCapSchema.optional(),
};

export const registrationSchema = z.strictObject({
  name: newNameSchema,
  role: z.enum(modelRoles),
  ...settings,
});
export const changeSchema = z.strictObject(settings).partial();
type Change = z.infer<typeof changeSchema>;

/** Nothing while it stands at its default. */
function chosenEarlierScreenshots(prompt: Prompt): number | undefined {
  const { earlierScreenshots: count = 0 } = prompt;
  return count === usualEarlierScreenshots(prompt) ? undefined : count;
}

/** What was never edited follows the other choices. */
function promptOf(
  role: ModelRole,
  { api, model }: { api: ApiName; model: string },
  given: z.infer<typeof promptRequest> = {},
  old?: Prompt,
): Prompt {
  if (given.points && role !== "planner")
    throw InputError.at("prompt.points", "applies only to a planner.");
  const usual = old && defaultPrompt(role, { dialect: old.dialect, screenshot: old.screenshot });
  const kept = old && {
    ...old,
    template: old.template === usual?.template ? undefined : old.template,
    earlierScreenshots: chosenEarlierScreenshots(old),
  };
  const merged = { ...kept, ...given };
  const pixelLimits = usualPixelLimits(api, model);
  const choices = {
    ...merged,
    system: merged.system ?? undefined,
    template: merged.template ?? undefined,
    points: merged.points ?? true,
    minPixels: merged.minPixels ?? undefined,
    maxPixels: merged.maxPixels ?? pixelLimits.maxPixels,
    maxSide: merged.maxSide ?? pixelLimits.maxSide,
  };
  const single = defaultPrompt(role, { ...choices, earlierScreenshots: 0 });
  const prompt = defaultPrompt(role, {
    ...choices,
    earlierScreenshots: merged.earlierScreenshots ?? usualEarlierScreenshots(single),
  });
  const faults = promptFaults(role, prompt);
  const needed = apiOfDialect(prompt.dialect) ?? api;
  if (needed !== api) faults.push(`the dialect ${prompt.dialect} needs the API ${needed}.`);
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
  const api = request.api ?? DEFAULT_API;
  return {
    api,
    url,
    model,
    key,
    maxTokens: maxTokens ?? apis[api].maxTokens,
    extraBody: request.extraBody ?? {},
    prices,
    dailyCap,
    prompt: promptOf(role, { api, model }, prompt),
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
    extraBody = newest.extraBody,
    prices = old.prices,
  } = change;
  const api = change.api === undefined ? newest.api : (change.api ?? DEFAULT_API);
  // Or a new address would be a way to read the key.
  if (old.sealedKey && key === undefined && new URL(url).origin !== new URL(old.url).origin) {
    throw InputError.at(
      "key",
      "must be given again, or removed, when the address names another server.",
    );
  }
  const prompt =
    change.prompt || api !== newest.api || model !== newest.model
      ? promptOf(newest.role, { api, model }, change.prompt, newest.prompt)
      : newest.prompt;
  return {
    api,
    url,
    key,
    model,
    maxTokens: maxTokens ?? apis[api].maxTokens,
    extraBody: extraBody ?? {},
    prices,
    dailyCap: change.dailyCap,
    prompt,
    limits: limitsOf(change.limits, old.limits),
  };
}
