import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import {
  ADAPTER_CONFIG,
  ADAPTER_WEIGHTS,
  describeAdapter,
  packAdapter,
  unpackAdapter,
} from "@tandem/core/llm";
import type { BlobStore } from "@tandem/db";
import type { Config } from "../../config.ts";

export function adaptersFolder({ vllm, home }: Config): string {
  return vllm?.folder ?? join(home, "adapters");
}

/** Where a stored adapter lies unpacked, for the trainer and for vLLM. */
export async function unpacked(blobs: BlobStore, config: Config, blob: string): Promise<string> {
  const folder = join(adaptersFolder(config), blob);
  if (existsSync(folder)) return folder;
  const draft = `${folder}.${randomUUID()}`;
  await mkdir(draft, { recursive: true });
  try {
    for (const [name, bytes] of Object.entries(unpackAdapter(await blobs.get(blob))))
      await writeFile(join(draft, name), bytes);
    await rename(draft, folder);
  } catch (error) {
    // Another runner may have been quicker.
    if (!existsSync(folder)) throw error;
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
  return folder;
}

export async function storeAdapter(
  blobs: BlobStore,
  folder: string,
): Promise<{ weights: string; parameterCount: number }> {
  const files = {
    [ADAPTER_CONFIG]: await readFile(join(folder, ADAPTER_CONFIG)),
    [ADAPTER_WEIGHTS]: await readFile(join(folder, ADAPTER_WEIGHTS)),
  };
  const { parameterCount } = describeAdapter(files);
  return { weights: await blobs.put(packAdapter(files)), parameterCount };
}
