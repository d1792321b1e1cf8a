import { randomUUID } from "node:crypto";
import { InputError } from "@tandem/core/common";
import { addStatistics, statisticsOf } from "@tandem/core/experiments";
import type { Step } from "@tandem/core/gui";
import { eq } from "drizzle-orm";
import { demonstrations } from "../../schema/sites.ts";
import { writeShard } from "../../shards.ts";
import type { Database, Store } from "../../store.ts";
import { nameDataset, saveDataset } from "../datasets/datasets.ts";
import type { Site } from "./sites.ts";

type Demonstration = typeof demonstrations.$inferSelect;

const SPLIT = "train";
/** Leaves room for the suffix within a name's 100 characters. */
const LONGEST_STEM = 80;

/** Gives the steps their episode, split and tags. */
export async function saveDemonstration(
  { db, blobs }: Store,
  site: Site,
  about: Pick<Demonstration, "job" | "instruction" | "startUrl" | "recordedBy">,
  recorded: readonly Step[],
): Promise<void> {
  const id = randomUUID();
  const tags = { task: about.job, site: site.name };
  const steps = recorded.map((step) => ({ ...step, episode: id, split: SPLIT, tags }));
  const [shard, statistics] = [await writeShard(blobs, steps), statisticsOf(steps)];
  await db.insert(demonstrations).values({ ...about, id, siteId: site.id, shard, statistics });
}

/** Oldest first. */
export function listDemonstrations(db: Database, site: Site): Promise<Demonstration[]> {
  return db
    .select()
    .from(demonstrations)
    .where(eq(demonstrations.siteId, site.id))
    .orderBy(demonstrations.createdAt, demonstrations.id);
}

/** False if there is none. The datasets that hold it stay as they are. */
export async function deleteDemonstration(db: Database, id: string): Promise<boolean> {
  const rows = await db.delete(demonstrations).where(eq(demonstrations.id, id)).returning();
  return rows.length > 0;
}

/** Makes a site's demonstrations the newest version of its dataset. Throws `InputError` without any. */
export async function gatherDemonstrations(
  db: Database,
  site: Site,
): Promise<{ id: string; name: string }> {
  const all = await listDemonstrations(db, site);
  if (all.length === 0)
    throw InputError.at("id", `the site "${site.name}" has no demonstrations. Record some first.`);
  const id = await saveDataset(db, {
    manifest: { splits: { [SPLIT]: all.map(({ shard }) => shard) } },
    statistics: { [SPLIT]: addStatistics(all.map(({ statistics }) => statistics)) },
    origin: "recording",
    protocol: "tandem",
    tasks: [],
    warnings: [],
  });
  const name = `${site.name.slice(0, LONGEST_STEM).toWellFormed()}-recordings`;
  await nameDataset(db, id, name, new Date());
  return { id, name };
}
