import { groupBy } from "@tandem/core/common";
import {
  addStatistics,
  datasetStatisticsSchema,
  isTestSplit,
  shardSchema,
  statisticsOf,
} from "@tandem/core/experiments";
import type { Step } from "@tandem/core/gui";
import { type Database, getDataset, type Store, saveDataset, writeShard } from "@tandem/db";
import { z } from "zod";

/** What one job found by playing one task. */
export const foundStepsSchema = z.object({
  task: z.string(),
  split: z.string(),
  shard: shardSchema,
  statistics: datasetStatisticsSchema,
});
type FoundSteps = z.infer<typeof foundStepsSchema>;

export async function storeFound(
  { blobs }: Store,
  { task, split }: Pick<FoundSteps, "task" | "split">,
  found: readonly Step[],
): Promise<FoundSteps> {
  const steps = found.map((step) => ({ ...step, split }));
  return { task, split, shard: await writeShard(blobs, steps), statistics: statisticsOf(steps) };
}

/** A dataset of these steps, and of an earlier one's. A task that is only tested is not among its tasks. */
export async function saveFound(
  db: Database,
  origin: "explore" | "teach",
  parts: readonly FoundSteps[],
  earlierId?: string | null,
): Promise<string> {
  const earlier = earlierId ? await getDataset(db, earlierId) : undefined;
  const splits = { ...earlier?.manifest.splits };
  const statistics = { ...earlier?.statistics };
  for (const [split, own] of groupBy(parts, (part) => part.split)) {
    const found = own.filter(({ shard }) => shard.steps > 0);
    splits[split] = [...(splits[split] ?? []), ...found.map(({ shard }) => shard)];
    statistics[split] = addStatistics(
      [statistics[split] ?? [], found.map((each) => each.statistics)].flat(),
    );
  }
  const taught = parts.filter(({ split, shard }) => shard.steps > 0 && !isTestSplit(split));
  return saveDataset(db, {
    manifest: { splits },
    statistics,
    origin,
    protocol: "tandem",
    tasks: [...new Set([...(earlier?.tasks ?? []), ...taught.map(({ task }) => task)])].sort(),
    warnings: [],
  });
}
