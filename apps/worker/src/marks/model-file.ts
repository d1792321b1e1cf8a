import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { downloadFile } from "@huggingface/hub";

const DOWNLOAD_TIMEOUT_MS = 300_000;

export interface ModelCache {
  cacheFolder: string;
  /** HF_ENDPOINT when unset, and the Hugging Face hub without that. */
  hubUrl?: string;
  /** Told of each download, and of a fallback. */
  log: (message: string) => void;
}

/** Where the cache has a file of a model on the hub. The first call downloads it. */
export async function modelFile(repo: string, path: string, cache: ModelCache): Promise<string> {
  const cached = join(cache.cacheFolder, "models", repo, path);
  if (existsSync(cached)) return cached;

  const hubUrl = (cache.hubUrl ?? process.env.HF_ENDPOINT)?.replace(/\/+$/, "") || undefined;
  const signal = AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS);
  const file = await downloadFile({
    repo,
    path,
    hubUrl,
    xet: false,
    fetch: (url, options) => fetch(url, { ...options, signal }),
  });
  if (!file) throw new Error(`the hub has no ${path}`);
  cache.log(`Downloading ${path} of ${repo} to ${cached}.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (bytes.length !== file.size) throw new Error(`${path} ended after ${bytes.length} bytes`);

  // Several runners may download at once, and none may see half a file.
  const partial = `${cached}.${randomUUID()}`;
  await mkdir(dirname(cached), { recursive: true });
  try {
    await writeFile(partial, bytes);
    await rename(partial, cached);
  } finally {
    await rm(partial, { force: true });
  }
  return cached;
}
