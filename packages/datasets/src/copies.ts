import { createHash } from "node:crypto";
import { at, groupBy } from "@tandem/core/common";
import { readRecords } from "./files/records.ts";
import type { TreeFile } from "./files/tree.ts";
import type { Format } from "./format.ts";
import { splitOfPath } from "./splits.ts";
import type { Warnings } from "./warnings.ts";

/**
 * Of files that hold the same episodes in the same order, keeps the largest, as the fullest.
 * Files that share only some episodes all stay, and their duplicates are refused when read.
 */
export async function withoutCopies(
  files: TreeFile[],
  format: Format,
  warnings: Warnings,
): Promise<TreeFile[]> {
  if (!format.identify || files.length === 1) return files;
  const copies = new Set<TreeFile>();
  // Only files that start alike are read to their end.
  for (const alike of await groupByDigest(files, format, 1)) {
    for (const same of await groupByDigest(alike, format, Number.POSITIVE_INFINITY)) {
      const fullest = at(
        same.sort((a, b) => b.size - a.size),
        0,
      );
      for (const copy of same.slice(1)) {
        copies.add(copy);
        warnings.add(`Files skipped because ${fullest.path} holds the same episodes`, copy.name);
      }
    }
  }
  return files.filter((file) => !copies.has(file));
}

/** The groups of two files or more that agree in their split and in this many records. */
async function groupByDigest(
  files: readonly TreeFile[],
  format: Format,
  records: number,
): Promise<TreeFile[][]> {
  const digests = new Map<TreeFile, string>();
  for (const file of files) {
    const digest = await digestOf(file, format, records);
    if (digest) digests.set(file, digest);
  }
  const groups = groupBy(digests.keys(), (file) => digests.get(file));
  return [...groups.values()].filter((group) => group.length > 1);
}

async function digestOf(
  file: TreeFile,
  format: Format,
  records: number,
): Promise<string | undefined> {
  const hash = createHash("sha256").update(splitOfPath(file.path.split("/").reverse()) ?? "");
  let count = 0;
  for await (const batch of await readRecords(file)) {
    for (const record of batch) {
      const identity = format.identify?.(record);
      if (identity === undefined) return undefined;
      hash.update(identity);
      if (++count === records) return hash.digest("hex");
    }
  }
  return hash.digest("hex");
}
