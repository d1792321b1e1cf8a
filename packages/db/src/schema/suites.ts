import type { OwnSuite, OwnTask, WorkerSuite } from "@tandem/core/environments";
import { index, json, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { createdAt, freeText } from "./columns.ts";
import { experiments } from "./experiments.ts";

/** The versions of the team's own suites. A name means the one that was last added under it. */
export const suiteVersions = pgTable(
  "suite_versions",
  {
    /** The hash of its definition. */
    id: text().primaryKey(),
    /** A rename changes this, and leaves the definition its first name. */
    name: text().notNull(),
    definition: json().$type<OwnSuite>().notNull(),
    /** The run of its latest check. */
    checkId: uuid().references(() => experiments.id, { onDelete: "set null" }),
    addedBy: freeText().notNull(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.name, table.createdAt)],
);

/** Stages, episodes and datasets name a task by its id alone. Versions share their unchanged tasks. */
export const suiteTasks = pgTable("suite_tasks", {
  id: text().primaryKey(),
  definition: json().$type<OwnTask>().notNull(),
});

/** Every version of a suite that a worker has read from its files. */
export const workerSuites = pgTable("worker_suites", {
  /** The hash of its definition. */
  id: text().primaryKey(),
  name: text().notNull(),
  definition: json().$type<WorkerSuite>().notNull(),
  createdAt: createdAt(),
});
