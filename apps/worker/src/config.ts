import { availableParallelism } from "node:os";
import { z } from "zod";

const MOST_DEFAULT_RUNNERS = 8;

const environmentSchema = z.object({
  DATABASE_URL: z.string().min(1),
  TANDEM_HOME: z.string().min(1),
  TANDEM_CACHE: z.string().min(1),
  TANDEM_CHROMIUM: z.string().min(1),
  TANDEM_MINIWOB_PAGES: z.string().optional(),
  HF_ENDPOINT: z.string().optional(),
  HF_TOKEN: z.string().optional(),
  TANDEM_JUDGE_URL: z.string().optional(),
  TANDEM_JUDGE_API_KEY: z.string().optional(),
  TANDEM_RUNNERS: z.coerce.number().int().min(1).max(256).optional(),
});

export const configSchema = z.object({
  databaseUrl: z.string(),
  home: z.string(),
  cacheFolder: z.string(),
  chromium: z.string(),
  miniwobPages: z.string().optional(),
  hubUrl: z.string().optional(),
  hubToken: z.string().optional(),
  /** The server of endpoint judges. An admin sets it, so that no experiment can send the key elsewhere. */
  judgeUrl: z.string().optional(),
  judgeApiKey: z.string().optional(),
  /** How many jobs run at once, each in a process of its own. */
  runners: z.number(),
});
export type Config = z.infer<typeof configSchema>;

export function readConfig(environment: NodeJS.ProcessEnv = process.env): Config {
  const parsed = environmentSchema.safeParse(environment);
  if (!parsed.success) {
    throw new Error(`The worker's environment is wrong:\n${z.prettifyError(parsed.error)}`);
  }
  const variables = parsed.data;
  return {
    databaseUrl: variables.DATABASE_URL,
    home: variables.TANDEM_HOME,
    cacheFolder: variables.TANDEM_CACHE,
    chromium: variables.TANDEM_CHROMIUM,
    miniwobPages: variables.TANDEM_MINIWOB_PAGES || undefined,
    hubUrl: variables.HF_ENDPOINT?.replace(/\/+$/, "") || undefined,
    hubToken: variables.HF_TOKEN || undefined,
    judgeUrl: variables.TANDEM_JUDGE_URL || undefined,
    judgeApiKey: variables.TANDEM_JUDGE_API_KEY || undefined,
    runners: variables.TANDEM_RUNNERS ?? Math.min(availableParallelism(), MOST_DEFAULT_RUNNERS),
  };
}
