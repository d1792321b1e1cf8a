import { sum } from "@tandem/core/common";
import type { Usage } from "@tandem/core/llm";
import { eq, getTableColumns, type SQL, sql } from "drizzle-orm";
import type { AnyPgColumn } from "drizzle-orm/pg-core";
import { usage } from "../../schema/endpoints.ts";
import { models } from "../../schema/models.ts";
import { experimentStages } from "../../schema/stages.ts";
import type { Database } from "../../store.ts";

export type UsageRow = typeof usage.$inferSelect;
export type UsageEntry = typeof usage.$inferInsert;

const SUMMED = [
  "calls",
  "unpricedCalls",
  "reused",
  "failures",
  "promptTokens",
  "completionTokens",
  "seconds",
  "dollars",
] as const;

/** Adds to what the stage has used of the model. */
export async function addUsage(db: Database, entry: UsageEntry): Promise<void> {
  const plus = (column: AnyPgColumn, amount = 0): SQL => sql`${column} + ${amount}`;
  await db
    .insert(usage)
    .values(entry)
    .onConflictDoUpdate({
      target: [usage.stageKey, usage.modelId],
      set: {
        ...Object.fromEntries(SUMMED.map((name) => [name, plus(usage[name], entry[name])])),
        lastFailure: entry.lastFailure,
        servedAs: sql`coalesce(${usage.servedAs}, excluded.served_as)`,
        listedAs: sql`coalesce(${usage.listedAs}, excluded.listed_as)`,
      },
    });
}

export function totalUsage(rows: readonly UsageRow[]): Usage {
  const total = (name: (typeof SUMMED)[number]): number => sum(rows.map((row) => row[name]));
  return {
    calls: total("calls"),
    reused: total("reused"),
    failures: total("failures"),
    promptTokens: total("promptTokens"),
    completionTokens: total("completionTokens"),
    seconds: total("seconds"),
    cost: total("calls") > 0 && total("unpricedCalls") === 0 ? total("dollars") : null,
  };
}

export async function usageOfStage(db: Database, stageKey: string): Promise<Usage> {
  return totalUsage(await db.select().from(usage).where(eq(usage.stageKey, stageKey)));
}

/** A row for each stage and model, in the run's order, with the stage's title and the endpoint's name. */
export async function listRunUsage(
  db: Database,
  experimentId: string,
): Promise<(UsageRow & { title: string; endpoint: string | null })[]> {
  const rows = await db
    .selectDistinctOn([usage.stageKey, usage.modelId], {
      ...getTableColumns(usage),
      title: experimentStages.title,
      position: experimentStages.position,
      endpoint: models.name,
    })
    .from(usage)
    .innerJoin(experimentStages, eq(experimentStages.stageKey, usage.stageKey))
    .innerJoin(models, eq(models.id, usage.modelId))
    .where(eq(experimentStages.experimentId, experimentId));
  return rows.sort((a, b) => a.position - b.position);
}
