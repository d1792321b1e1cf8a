import { pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { createdAt } from "./columns.ts";

/** Each has names of its own. An endpoint's name is a model's. */
export const versionedKinds = ["agent", "dataset", "suite", "model"] as const;
export type VersionedKind = (typeof versionedKinds)[number];

const named = () => ({
  kind: text({ enum: versionedKinds }).notNull(),
  name: text().notNull(),
  createdAt: createdAt(),
});

/** Names that lists leave out. They work as before. */
export const archivedNames = pgTable("archived_names", named(), (table) => [
  primaryKey({ columns: [table.kind, table.name] }),
]);

/** A name from before a rename leads to the new one, until something else is given it. */
export const formerNames = pgTable(
  "former_names",
  { ...named(), renamedTo: text().notNull() },
  (table) => [primaryKey({ columns: [table.kind, table.name] })],
);
