import type { Shard } from "@tandem/core/experiments";
import { type Step, stepSchema } from "@tandem/core/gui";
import { type BlobStore, getLines, putLines } from "./blobs.ts";

/** `steps` must hold whole episodes. */
export async function writeShard(blobs: BlobStore, steps: readonly Step[]): Promise<Shard> {
  const episodes = new Set(steps.map(({ episode }) => episode)).size;
  return { blob: await putLines(blobs, steps), episodes, steps: steps.length };
}

export function readShard(blobs: BlobStore, shard: Pick<Shard, "blob">): Promise<Step[]> {
  return getLines(blobs, shard.blob, stepSchema);
}
