import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { isAbsolute, join } from "node:path";
import { getHFHubCachePath, getRepoFolderName, HUB_URL } from "@huggingface/hub";
import { InputError, messageOf } from "@tandem/core/common";
import {
  type DialectName,
  dialectOfModelType,
  type Prompt,
  type VlmSource,
} from "@tandem/core/llm";
import { z } from "zod";
import type { Config } from "../../config.ts";

const HUB_TIMEOUT_MS = 30_000;

const baseConfigSchema = z.object({ model_type: z.string() });

/** A task loads its models at every step. */
const known = new Map<string, DialectName>();

/** Hugging Face's cache comes before the hub, which a worker that has the model may not reach. */
async function readBaseConfig(base: string, { hubUrl, hubToken }: Config): Promise<string> {
  const path = "config.json";
  if (isAbsolute(base)) return readFile(join(base, path), "utf8");

  const cache = join(getHFHubCachePath(), getRepoFolderName({ type: "model", name: base }));
  const main = join(cache, "refs", "main");
  const cached = existsSync(main) && join(cache, "snapshots", await readFile(main, "utf8"), path);
  if (cached && existsSync(cached)) return readFile(cached, "utf8");

  // The hub's own client insists on an ETag, which not every mirror sends.
  const response = await fetch(`${hubUrl ?? HUB_URL}/${base}/resolve/main/${path}`, {
    headers: hubToken ? { authorization: `Bearer ${hubToken}` } : {},
    signal: AbortSignal.timeout(HUB_TIMEOUT_MS),
  });
  if (!response.ok) throw new Error(`the hub answered ${response.status}`);
  return response.text();
}

async function dialectOfBase(base: string, config: Config): Promise<DialectName> {
  try {
    const { model_type } = baseConfigSchema.parse(JSON.parse(await readBaseConfig(base, config)));
    return dialectOfModelType(model_type);
  } catch (error) {
    const cause = error instanceof z.ZodError ? "it has no model_type" : messageOf(error);
    throw InputError.at(
      "base",
      `this worker cannot read the config.json of "${base}" (${cause}). Check the name and HF_TOKEN. If only a server has the model, set its dialect.`,
    );
  }
}

/** A model's prompt, with its base's dialect if it was given none. Throws `InputError`. */
export async function promptOf({ base, prompt }: VlmSource, config: Config): Promise<Prompt> {
  if (prompt.dialect) return { ...prompt, dialect: prompt.dialect };
  const dialect = known.get(base) ?? (await dialectOfBase(base, config));
  known.set(base, dialect);
  return { ...prompt, dialect };
}
