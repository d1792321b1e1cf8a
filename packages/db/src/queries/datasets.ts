import type { Dataset } from "@tandem/core/lab";
import { desc, eq, type SQL, sql } from "drizzle-orm";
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

/** `createdAt` is when the naming run was submitted, so that its replay takes no name back. */
export async function nameDataset(
  db: Database,
  datasetId: string,
  name: string,
  createdAt: Date,
): Promise<void> {
  await db
    .insert(datasetNames)
    .values({ name, datasetId, createdAt })
    .onConflictDoUpdate({
      target: [datasetNames.name, datasetNames.datasetId],
      set: { createdAt: sql`greatest(${datasetNames.createdAt}, excluded.created_at)` },
    });
}

/** With its newest name. A dataset without one goes by its id. */
async function datasetsWhere(db: Database, condition: SQL): Promise<StoredDataset[]> {
  const rows = await db
    .select({ dataset: datasets, name: datasetNames.name })
    .from(datasets)
    .leftJoin(datasetNames, eq(datasetNames.datasetId, datasets.id))
    .where(condition)
    .orderBy(desc(datasetNames.createdAt))
    .limit(1);
  return rows.map(({ dataset, name }) => ({ ...dataset, name: name ?? dataset.id }));
}

/** By id, or else by name: a name cannot take the place of an id. */
export async function findDataset(
  db: Database,
  reference: string,
): Promise<StoredDataset | undefined> {
  const [byId] = await datasetsWhere(db, eq(datasets.id, reference));
  return byId ?? (await datasetsWhere(db, eq(datasetNames.name, reference)))[0];
}

export async function getDataset(db: Database, id: string): Promise<StoredDataset> {
  return onlyRow(await datasetsWhere(db, eq(datasets.id, id)), `dataset ${id}`);
}

export async function listDatasetNames(db: Database): Promise<string[]> {
  const rows = await db
    .selectDistinct({ name: datasetNames.name })
    .from(datasetNames)
    .orderBy(datasetNames.name);
  return rows.map(({ name }) => name);
}
