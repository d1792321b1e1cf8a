import { InputError } from "@tandem/core/common";
import { z } from "zod";

const s3Schema = z.object({
  endpoint: z.string(),
  bucket: z.string(),
  /** A folder of the bucket, without a slash at either end. */
  prefix: z.string(),
  region: z.string(),
  pathStyle: z.boolean(),
  /** Without them, AWS's SDK finds its own, as of an instance's role. */
  credentials: z
    .object({
      accessKeyId: z.string(),
      secretAccessKey: z.string(),
      sessionToken: z.string().optional(),
    })
    .optional(),
});
export type S3Settings = z.infer<typeof s3Schema>;

/** What the processes of a lab must agree on, beside the database. */
export const storeSettingsSchema = z.object({
  /** Without it, the queues are in PostgreSQL. */
  redisUrl: z.string().optional(),
  /** Without it, the blobs are in the home. */
  s3: s3Schema.optional(),
  /** Without it, the key is in the home. */
  encryptionKey: z.string().optional(),
});
export type StoreSettings = z.infer<typeof storeSettingsSchema>;

function address(pattern: RegExp, example: string): z.ZodString {
  return z
    .string()
    .refine((url) => pattern.test(url) && URL.canParse(url), `must look like ${example}`);
}

const variablesSchema = z.object({
  REDIS_URL: address(
    /^rediss?:\/\/[^/?#]+(\/\d*)?(\?.*)?$/,
    "redis://:PASSWORD@HOST:6379/0, with the password percent-encoded",
  ).optional(),
  S3_ENDPOINT: address(/^https?:\/\/[^/@?#]+(\/[^?#]*)?$/, "https://s3.example.com").optional(),
  S3_BUCKET: z
    .string()
    .regex(/^[\w.-]{3,255}$/, "must be the bucket's name alone. A folder of it goes in S3_PREFIX")
    .optional(),
  S3_ACCESS_KEY_ID: z.string().optional(),
  S3_SECRET_ACCESS_KEY: z.string().optional(),
  S3_SESSION_TOKEN: z.string().optional(),
  S3_USE_AWS_CREDENTIALS: z.stringbool("must be true or false").optional(),
  S3_REGION: z
    .string()
    .regex(/^[\w-]+$/, "must be a region's name, such as eu-west-1")
    .optional(),
  S3_PREFIX: z
    .string()
    .regex(/^\/?(\w[\w.-]*\/)*(\w[\w.-]*)?$/, "must be a folder such as labs/main")
    .optional(),
  S3_FORCE_PATH_STYLE: z.stringbool("must be true or false").optional(),
  TANDEM_ENCRYPTION_KEY: z.string().optional(),
});
type Variables = z.infer<typeof variablesSchema>;

export const storeVariables = variablesSchema.keyof().options;

const PLACE = ["S3_ENDPOINT", "S3_BUCKET"] as const;
const KEYS = ["S3_ACCESS_KEY_ID", "S3_SECRET_ACCESS_KEY"] as const;

function s3Of(variables: Variables): S3Settings | undefined {
  const [given] = Object.keys(variables).filter((name) => name.startsWith("S3_"));
  if (!given) return undefined;
  const { S3_ENDPOINT, S3_BUCKET, S3_USE_AWS_CREDENTIALS: asksAws } = variables;
  const {
    S3_ACCESS_KEY_ID: accessKeyId,
    S3_SECRET_ACCESS_KEY: secretAccessKey,
    S3_SESSION_TOKEN: sessionToken,
  } = variables;
  if (asksAws && (accessKeyId || secretAccessKey || sessionToken)) {
    throw InputError.at("S3_USE_AWS_CREDENTIALS", "must not be set beside S3's own keys or token.");
  }
  const credentials =
    accessKeyId && secretAccessKey ? { accessKeyId, secretAccessKey, sessionToken } : undefined;
  if (!(S3_ENDPOINT && S3_BUCKET && (credentials || asksAws))) {
    const message = `must be set, since ${given} is.`;
    const missing = [...PLACE, ...(asksAws ? [] : KEYS)].filter((name) => !variables[name]);
    throw new InputError(missing.map((field) => ({ field, message })));
  }
  return {
    endpoint: S3_ENDPOINT.replace(/\/+$/, ""),
    bucket: S3_BUCKET,
    prefix: variables.S3_PREFIX?.replace(/^\/|\/$/g, "") ?? "",
    region: variables.S3_REGION ?? "us-east-1",
    pathStyle: variables.S3_FORCE_PATH_STYLE ?? true,
    credentials,
  };
}

/** An empty variable counts as unset. Throws `InputError`, which repeats no value. */
export function readStoreSettings(
  environment: Record<string, string | undefined> = process.env,
): StoreSettings {
  const given = storeVariables
    .map((name) => [name, environment[name]?.trim()])
    .filter(([, value]) => value);
  const { data, error } = variablesSchema.safeParse(Object.fromEntries(given));
  if (error) {
    throw new InputError(
      error.issues.map(({ path, message }) => ({ field: path.join(), message })),
    );
  }
  return { redisUrl: data.REDIS_URL, s3: s3Of(data), encryptionKey: data.TANDEM_ENCRYPTION_KEY };
}
