import type { Dataset } from "@tandem/core/experiments";
import { and, desc, eq, getTableColumns, isNull, sql } from "drizzle-orm";
import { hashJson } from "../../hash.ts";
import { datasetNames, datasets } from "../../schema/datasets.ts";
import type { Database } from "../../store.ts";
import { eqIfGiven } from "../eq-if-given.ts";
import { lockNames } from "../names/free-name.ts";
import { claimName, currentName } from "../names/name-states.ts";
import { parseReference } from "../names/versions.ts";
import { onlyRow } from "../only-row.ts";

export type StoredDataset = typeof datasets.$inferSelect & Dataset;
type NewDataset = Omit<typeof datasets.$inferInsert, "id" | "createdAt"> & { id?: string };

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
export function nameDataset(
  db: Database,
  datasetId: string,
  name: string,
  createdAt: Date,
): Promise<void> {
  return db.transaction(async (transaction) => {
    await lockNames(transaction, `dataset ${name}`);
    await claimName(transaction, "dataset", name);
    const version = sql`(select coalesce(max(version), 0) + 1 from ${datasetNames} where name = ${name})`;
    await transaction
      .insert(datasetNames)
      .values({ name, datasetId, version, createdAt })
      .onConflictDoUpdate({
        target: [datasetNames.name, datasetNames.datasetId],
        set: { createdAt: sql`greatest(${datasetNames.createdAt}, excluded.created_at)` },
      });
    await transaction
      .update(datasets)
      .set({ title: name })
      .where(and(eq(datasets.id, datasetId), isNull(datasets.title)));
  });
}

/** It goes by its title, or without one by its id. */
async function datasetsWithId(db: Database, id: string): Promise<StoredDataset[]> {
  const rows = await db.select().from(datasets).where(eq(datasets.id, id));
  return rows.map((dataset) => ({ ...dataset, name: dataset.title ?? id }));
}

/** By id, or else by name or `NAME@2`: a name cannot take the place of an id. */
export async function findDataset(
  db: Database,
  reference: string,
): Promise<StoredDataset | undefined> {
  const [byId] = await datasetsWithId(db, reference);
  if (byId) return byId;
  const { name, version } = parseReference(reference);
  const [named] = await db
    .select({ ...getTableColumns(datasets), name: datasetNames.name })
    .from(datasetNames)
    .innerJoin(datasets, eq(datasets.id, datasetNames.datasetId))
    .where(
      and(
        eq(datasetNames.name, currentName("dataset", name)),
        eqIfGiven(datasetNames.version, version),
      ),
    )
    .orderBy(desc(datasetNames.createdAt))
    .limit(1);
  return named;
}

export async function getDataset(db: Database, id: string): Promise<StoredDataset> {
  return onlyRow(await datasetsWithId(db, id), `dataset ${id}`);
}

export async function listDatasetNames(db: Database): Promise<string[]> {
  const rows = await db
    .selectDistinct({ name: datasetNames.name })
    .from(datasetNames)
    .orderBy(datasetNames.name);
  return rows.map(({ name }) => name);
}
