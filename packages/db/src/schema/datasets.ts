import type { DatasetStatistics, Manifest } from "@tandem/core/experiments";
import { integer, json, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { createdAt } from "./columns.ts";

export const datasets = pgTable("datasets", {
  /** The hash of its steps if it was imported, or else of its manifest. */
  id: text().primaryKey(),
  manifest: json().$type<Manifest>().notNull(),
  statistics: json().$type<Record<string, DatasetStatistics>>().notNull(),
  /** The format it was read from, or the recipe that made it. */
  origin: text().notNull(),
  protocol: text().notNull(),
  /** The live tasks that its episodes were played on. */
  tasks: json().$type<string[]>().notNull(),
  warnings: json().$type<string[]>().notNull(),
  /** The first name that it was given. Its boards go by that, until that name is changed. */
  title: text(),
  createdAt: createdAt(),
});

export const datasetReference = () => text().references(() => datasets.id);

/** A name means the dataset that it was last given to. Working datasets of a run have none. */
export const datasetNames = pgTable(
  "dataset_names",
  {
    name: text().notNull(),
    datasetId: datasetReference().notNull(),
    /** `NAME@2` means this dataset for good. */
    version: integer().notNull().default(1),
    createdAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.name, table.datasetId] })],
);
