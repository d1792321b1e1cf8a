import { existsSync } from "node:fs";
import { join } from "node:path";
import { downloadFile } from "@huggingface/hub";
import { writeAtomically } from "@tandem/db/files";

const DOWNLOAD_TIMEOUT_MS = 300_000;

export interface ModelCache {
  cacheFolder: string;
  /** HF_ENDPOINT when unset, and the Hugging Face hub without that. */
  hubUrl?: string;
  /** Told of each download. */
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
  await writeAtomically(cached, bytes);
  return cached;
}
