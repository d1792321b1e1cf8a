import { createHash, randomUUID } from "node:crypto";
import { createWriteStream, existsSync } from "node:fs";
import { mkdir, readdir, rename, rm, stat } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { messageOf } from "@tandem/core/common";

/** A model of the Hugging Face hub, at one commit. */
export interface PinnedModel<Path extends string> {
  name: string;
  revision: string;
  sha256: Record<Path, string>;
}

const DOWNLOAD_TIMEOUT_MS = 1_800_000;

/** A process that was killed leaves its draft. */
async function removeOldDrafts(file: string): Promise<void> {
  for (const name of await readdir(dirname(file))) {
    if (!name.startsWith(`${basename(file)}.`)) continue;
    const draft = join(dirname(file), name);
    const { mtimeMs } = await stat(draft).catch(() => ({ mtimeMs: 0 }));
    if (Date.now() - mtimeMs > DOWNLOAD_TIMEOUT_MS) await rm(draft, { force: true });
  }
}

async function download(url: string, sha256: string, file: string): Promise<void> {
  const response = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS) });
  if (!response.ok || !response.body) throw new Error(`the hub answered ${response.status}`);
  const hash = createHash("sha256");
  async function* hashed(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
    for await (const chunk of chunks) {
      hash.update(chunk);
      yield chunk;
    }
  }
  // Several runners may download it at once.
  const draft = `${file}.${randomUUID()}`;
  await mkdir(dirname(file), { recursive: true });
  await removeOldDrafts(file);
  try {
    await pipeline(response.body, hashed, createWriteStream(draft, { flush: true }));
    if (hash.digest("hex") !== sha256) throw new Error("its hash is not the pinned one");
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}

/** Where this machine keeps one of a model's files. The first call downloads it. */
export async function pinnedFile<Path extends string>(
  { name, revision, sha256 }: PinnedModel<Path>,
  path: Path,
): Promise<string> {
  const home = process.env.HF_HOME || join(homedir(), ".cache", "huggingface");
  const kept = join(home, "assets", "tandem", revision, path);
  if (existsSync(kept)) return kept;
  const hub = process.env.HF_ENDPOINT?.replace(/\/+$/, "") || "https://huggingface.co";
  await download(`${hub}/${name}/resolve/${revision}/${path}`, sha256[path], kept).catch(
    (error: unknown) => {
      throw new Error(
        `Could not download ${path} of the model ${name}: ${messageOf(error)}. Set HF_ENDPOINT to a mirror of the Hugging Face hub, or copy the file to ${kept}.`,
      );
    },
  );
  return kept;
}

/** Calls `load` once in a process, and again only after it has failed. */
export function loadedOnce<T>(load: () => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  return () => {
    loading ??= load().catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
    return loading;
  };
}
