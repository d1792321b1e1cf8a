import type { Dataset } from "@tandem/core/lab";
import { desc, eq, sql } from "drizzle-orm";
import { hashJson } from "../hash.ts";
import { datasetNames, datasets } from "../schema/index.ts";
import type { Database } from "../store.ts";
import { onlyRow } from "./only-row.ts";

export type StoredDataset = typeof datasets.$inferSelect & Dataset;
export type NewDataset = Omit<typeof datasets.$inferInsert, "id" | "createdAt"> & { id?: string };

/** Returns its id. The same content is stored once. */
export async function saveDataset(db: Database, dataset: NewDataset): Promise<string> {
  const id = dataset.id ?? hashJson(dataset.manifest);
  await db
    .insert(datasets)
    .values({ ...dataset, id })
    .onConflictDoNothing();
  return id;
}

export async function nameDataset(db: Database, datasetId: string, name: string): Promise<void> {
  await db
    .insert(datasetNames)
    .values({ name, datasetId })
    .onConflictDoUpdate({
      target: [datasetNames.name, datasetNames.datasetId],
      set: { createdAt: sql`now()` },
    });
}

/** By name, or else by id. A dataset without a name goes by its id. */
export async function findDataset(
  db: Database,
  reference: string,
): Promise<StoredDataset | undefined> {
  for (const condition of [eq(datasetNames.name, reference), eq(datasets.id, reference)]) {
    const [row] = await db
      .select({ dataset: datasets, name: datasetNames.name })
      .from(datasets)
      .leftJoin(datasetNames, eq(datasetNames.datasetId, datasets.id))
      .where(condition)
      .orderBy(desc(datasetNames.createdAt))
      .limit(1);
    if (row) return { ...row.dataset, name: row.name ?? row.dataset.id };
  }
  return undefined;
}

export async function getDataset(db: Database, id: string): Promise<StoredDataset> {
  const dataset = await findDataset(db, id);
  return onlyRow(dataset ? [dataset] : [], `dataset ${id}`);
}

export async function listDatasetNames(db: Database): Promise<string[]> {
  const rows = await db
    .selectDistinct({ name: datasetNames.name })
    .from(datasetNames)
    .orderBy(datasetNames.name);
  return rows.map(({ name }) => name);
}
