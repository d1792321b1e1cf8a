import { json, pgTable, uuid } from "drizzle-orm/pg-core";
import type { experiments } from "./experiments.ts";
import { agents } from "./models.ts";

/** What it takes to run an experiment again. */
export type RunRecord = Pick<
  typeof experiments.$inferSelect,
  "name" | "recipe" | "settings" | "inputs" | "software"
>;

/** An agent outlives the run that made it, and then keeps that run's record here. */
export const agentOrigins = pgTable("agent_origins", {
  agentId: uuid()
    .primaryKey()
    .references(() => agents.id, { onDelete: "cascade" }),
  run: json().$type<RunRecord>().notNull(),
});
