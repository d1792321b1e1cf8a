import { InputError } from "@tandem/core/common";
import { z } from "zod";

const s3Schema = z.object({
  endpoint: z.string(),
  bucket: z.string(),
  /** A folder of the bucket, without a slash at either end. */
  prefix: z.string(),
  region: z.string(),
  pathStyle: z.boolean(),
  accessKeyId: z.string(),
  secretAccessKey: z.string(),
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

const NEEDED = ["S3_ENDPOINT", "S3_BUCKET", "S3_ACCESS_KEY_ID", "S3_SECRET_ACCESS_KEY"] as const;

function s3Of(variables: Variables): S3Settings | undefined {
  const [given] = Object.keys(variables).filter((name) => name.startsWith("S3_"));
  if (!given) return undefined;
  const { S3_ENDPOINT, S3_BUCKET, S3_ACCESS_KEY_ID, S3_SECRET_ACCESS_KEY } = variables;
  if (!(S3_ENDPOINT && S3_BUCKET && S3_ACCESS_KEY_ID && S3_SECRET_ACCESS_KEY)) {
    const message = `must be set, since ${given} is.`;
    throw new InputError(
      NEEDED.filter((name) => !variables[name]).map((field) => ({ field, message })),
    );
  }
  return {
    endpoint: S3_ENDPOINT.replace(/\/+$/, ""),
    bucket: S3_BUCKET,
    prefix: variables.S3_PREFIX?.replace(/^\/|\/$/g, "") ?? "",
    region: variables.S3_REGION ?? "us-east-1",
    pathStyle: variables.S3_FORCE_PATH_STYLE ?? true,
    accessKeyId: S3_ACCESS_KEY_ID,
    secretAccessKey: S3_SECRET_ACCESS_KEY,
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
