import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import { originSchema } from "@tandem/core/environments";
import { readStoreSettings, storeSettingsSchema } from "@tandem/db/settings";
import { z } from "zod";

const MOST_DEFAULT_RUNNERS = 8;

const list = z.string().transform((text): string[] => text.match(/[^\s,]+/g) ?? []);

const environmentSchema = z.object({
  TANDEM_GPUS: list.optional(),
  CUDA_VISIBLE_DEVICES: list.optional(),
  DATABASE_URL: z.string().min(1),
  TANDEM_HOME: z.string().min(1),
  /** Set by `tandem worker`. */
  TANDEM_JOINED: z.stringbool().default(false),
  TANDEM_CACHE: z.string().min(1),
  TANDEM_CHROMIUM: z.string().min(1),
  TANDEM_MINIWOB_PAGES: z.string().optional(),
  TANDEM_APPS: z.string().optional(),
  TANDEM_WEBARENA_INFINITY: z.string().optional(),
  TANDEM_BROWSERGYM: list
    .pipe(z.array(z.string().regex(/^[a-z]\w*$/, "must list names such as webarena")))
    .optional(),
  TANDEM_BROWSERGYM_PYTHON: z.string().optional(),
  TANDEM_BROWSERGYM_ORIGINS: z
    .string()
    .transform((text) => (text.trim() === "*" ? undefined : list.parse(text)))
    .pipe(z.array(originSchema).optional())
    .prefault(""),
  HF_ENDPOINT: z.string().optional(),
  HF_TOKEN: z.string().optional(),
  TANDEM_TRAINER_PYTHON: z.string().optional(),
  TANDEM_VLLM_URL: z.union([z.literal(""), z.url({ protocol: /^https?$/ })]).optional(),
  TANDEM_VLLM_API_KEY: z.string().optional(),
  TANDEM_VLLM_FOLDER: z.string().optional(),
  TANDEM_VLLM_SERVER_FOLDER: z.string().optional(),

  TANDEM_RUNNERS: z.coerce.number().int().min(1).max(256).optional(),
  TANDEM_STALL_SECONDS: z.coerce.number().int().min(5).default(120),
});

export const configSchema = storeSettingsSchema.extend({
  databaseUrl: z.string(),
  home: z.string(),
  /** It is the worker of `tandem start`, so the lab's uploads are in its home. */
  atHome: z.boolean(),
  cacheFolder: z.string(),
  chromium: z.string(),
  miniwobPages: z.string().optional(),
  /** A folder of the user's own app folders. */
  appsFolder: z.string().optional(),
  /** The user's clone. */
  webarenaInfinity: z.string().optional(),
  /** The benchmarks that the team hosts, and an interpreter that has their packages. */
  browsergym: z.object({
    benchmarks: z.array(z.string()),
    python: z.string().optional(),
    /** All that their browser may reach. Without a list, any. */
    origins: z.array(z.string()).optional(),
  }),
  hubUrl: z.string().optional(),
  hubToken: z.string().optional(),
  trainerPython: z.string().optional(),
  /** `folder` takes adapters, and `serverFolder` is the same place as vLLM sees it. */
  vllm: z
    .object({
      url: z.string(),
      apiKey: z.string().optional(),
      folder: z.string(),
      serverFolder: z.string(),
    })
    .optional(),

  /** How many jobs run at once, each in a process of its own. */
  runners: z.number(),
  /** How long a job may give no sign of progress before it counts as stuck. */
  stallSeconds: z.number(),
  /** The GPUs to hand out, in place of those that nvidia-smi lists and that are visible. */
  gpus: z.array(z.string()).optional(),
  visibleGpus: z.array(z.string()).optional(),
});
export type Config = z.infer<typeof configSchema>;

export function readConfig(environment: NodeJS.ProcessEnv = process.env): Config {
  const parsed = environmentSchema.safeParse(environment);
  if (!parsed.success) {
    throw new Error(`The worker's environment is wrong:\n${z.prettifyError(parsed.error)}`);
  }
  const variables = parsed.data;
  const adapters = resolve(variables.TANDEM_VLLM_FOLDER || join(variables.TANDEM_HOME, "adapters"));
  return {
    databaseUrl: variables.DATABASE_URL,
    home: variables.TANDEM_HOME,
    atHome: !variables.TANDEM_JOINED,
    ...readStoreSettings(environment),
    cacheFolder: variables.TANDEM_CACHE,
    chromium: variables.TANDEM_CHROMIUM,
    miniwobPages: variables.TANDEM_MINIWOB_PAGES || undefined,
    appsFolder: variables.TANDEM_APPS ? resolve(variables.TANDEM_APPS) : undefined,
    webarenaInfinity: variables.TANDEM_WEBARENA_INFINITY || undefined,
    browsergym: {
      // The lab always has MiniWoB++.
      benchmarks: [...new Set(variables.TANDEM_BROWSERGYM)].filter((name) => name !== "miniwob"),
      python: variables.TANDEM_BROWSERGYM_PYTHON || undefined,
      origins: variables.TANDEM_BROWSERGYM_ORIGINS,
    },
    hubUrl: variables.HF_ENDPOINT?.replace(/\/+$/, "") || undefined,
    hubToken: variables.HF_TOKEN || undefined,
    trainerPython: variables.TANDEM_TRAINER_PYTHON || undefined,
    vllm: variables.TANDEM_VLLM_URL
      ? {
          url: variables.TANDEM_VLLM_URL.replace(/\/+$/, ""),
          apiKey: variables.TANDEM_VLLM_API_KEY || undefined,
          folder: adapters,
          serverFolder: variables.TANDEM_VLLM_SERVER_FOLDER || adapters,
        }
      : undefined,

    gpus: variables.TANDEM_GPUS,
    visibleGpus: variables.CUDA_VISIBLE_DEVICES,
    runners: variables.TANDEM_RUNNERS ?? Math.min(availableParallelism(), MOST_DEFAULT_RUNNERS),
    stallSeconds: variables.TANDEM_STALL_SECONDS,
  };
}
