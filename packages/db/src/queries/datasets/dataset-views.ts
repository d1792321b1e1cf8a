import type { Shard } from "@tandem/core/experiments";
import type { Step } from "@tandem/core/gui";
import type { StepKey } from "@tandem/core/scoring";
import { and, desc, eq, getTableColumns, gt } from "drizzle-orm";
import { z } from "zod";
import type { BlobStore } from "../../blobs.ts";
import { datasetNames, datasets } from "../../schema/datasets.ts";
import { readShard } from "../../shards.ts";
import type { Database } from "../../store.ts";
import { type ArchiveFilter, isListed } from "../names/name-states.ts";
import {
  cursorText,
  type Page,
  type PageRequest,
  readCursor,
  toPage,
  writeCursor,
} from "../page.ts";
import type { StoredDataset } from "./datasets.ts";

/** A rare filter on a large split would otherwise hold its request for minutes. */
const SEARCH_MS = 2_000;

/** What each name means now, by name. */
export async function listDatasets(
  db: Database,
  { cursor, limit, ...filter }: PageRequest & ArchiveFilter,
): Promise<Page<Omit<StoredDataset, "manifest">>> {
  const last = readCursor(cursor, cursorText);
  const { manifest: _, ...columns } = getTableColumns(datasets);
  const rows = await db
    .selectDistinctOn([datasetNames.name], { ...columns, name: datasetNames.name })
    .from(datasetNames)
    .innerJoin(datasets, eq(datasets.id, datasetNames.datasetId))
    .where(
      and(
        isListed("dataset", datasetNames.name, filter),
        last === undefined ? undefined : gt(datasetNames.name, last),
      ),
    )
    .orderBy(datasetNames.name, desc(datasetNames.createdAt))
    .limit(limit + 1);
  return toPage(rows, limit, ({ name }) => name);
}

/** A page is short, or even empty, when the search ran out of time. Its cursor goes on from there. */
export async function listSteps(
  blobs: BlobStore,
  shards: readonly Shard[],
  matches: (step: Step) => boolean,
  { cursor, limit }: PageRequest,
): Promise<Page<Step>> {
  const count = z.int().nonnegative();
  const [firstShard, firstRow] = readCursor(cursor, z.tuple([count, count])) ?? [0, 0];
  const deadline = performance.now() + SEARCH_MS;
  const items: Step[] = [];
  for (const [number, shard] of shards.entries()) {
    if (number < firstShard) continue;
    if (number > firstShard && performance.now() > deadline) {
      return { items, nextCursor: writeCursor([number, 0]) };
    }
    for (const [row, step] of (await readShard(blobs, shard)).entries()) {
      if ((number === firstShard && row < firstRow) || !matches(step)) continue;
      if (items.length === limit) return { items, nextCursor: writeCursor([number, row]) };
      items.push(step);
    }
  }
  return { items, nextCursor: null };
}

/** The steps with these keys, as far as a search finds them in its time. */
export async function findSteps(
  blobs: BlobStore,
  shards: readonly Shard[],
  keys: readonly StepKey[],
): Promise<(key: StepKey) => Step | undefined> {
  const textOf = ({ episode, index }: StepKey): string => `${index}/${episode}`;
  const wanted = new Set(keys.map(textOf));
  const found = new Map<string, Step>();
  const deadline = performance.now() + SEARCH_MS;
  for (const shard of shards) {
    if (found.size === wanted.size || performance.now() > deadline) break;
    for (const step of await readShard(blobs, shard))
      if (wanted.has(textOf(step))) found.set(textOf(step), step);
  }
  return (key) => found.get(textOf(key));
}
