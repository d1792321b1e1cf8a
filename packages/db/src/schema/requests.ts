import type { Problem } from "@tandem/core/common";
import type { ReachedCap } from "@tandem/core/llm";
import { lanes } from "@tandem/core/serving";
import { json, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { createdAt } from "./columns.ts";

export type Reply =
  | { status: "answered"; output: unknown }
  | { status: "refused"; problems: readonly Problem[] }
  | { status: "capped"; cap: ReachedCap }
  | { status: "failed"; message: string };

/** The queue of short requests. A row lives only for as long as its client waits. */
export const requests = pgTable("requests", {
  id: uuid().primaryKey(),
  kind: text().notNull(),
  lane: text({ enum: lanes }).notNull(),
  input: json().notNull(),
  /** The one worker that may take it. Null for any. */
  addressee: text(),
  takenBy: text(),
  reply: json().$type<Reply>(),
  createdAt: createdAt(),
});
