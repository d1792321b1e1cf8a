import type { Status } from "@tandem/core/lab";
import { and, asc, desc, eq, getTableColumns, gt, lt, sql } from "drizzle-orm";
import { z } from "zod";
import { experiments, type LogLevel, logs } from "../schema/index.ts";
import type { Database } from "../store.ts";
import type { Experiment } from "./experiments.ts";
import { type Page, type PageRequest, readCursor, toPage } from "./page.ts";

export type LogLine = typeof logs.$inferSelect;

/** Newest first. */
export async function listExperiments(
  db: Database,
  { status, recipe, cursor, limit }: PageRequest & { status?: Status; recipe?: string },
): Promise<Page<Experiment>> {
  const { createdAt, id } = experiments;
  // A Date keeps only milliseconds, so a cursor made from one would skip rows.
  const microseconds = sql`(extract(epoch from ${createdAt}) * 1e6)::bigint`.mapWith(Number);
  const last = readCursor(cursor, z.tuple([z.int().nonnegative(), z.uuid()]));
  const rows = await db
    .select({ ...getTableColumns(experiments), microseconds })
    .from(experiments)
    .where(
      and(
        status && eq(experiments.status, status),
        recipe === undefined ? undefined : eq(experiments.recipe, recipe),
        last &&
          sql`(${createdAt}, ${id}) <
            (timestamptz 'epoch' + ${last[0]} * interval '1 microsecond', ${last[1]})`,
      ),
    )
    .orderBy(desc(createdAt), desc(id))
    .limit(limit + 1);
  return toPage(rows, limit, (row) => [row.microseconds, row.id]);
}

export async function listLogLines(
  db: Database,
  experimentId: string,
  { first, level, cursor, limit }: PageRequest & { first: "oldest" | "newest"; level?: LogLevel },
): Promise<Page<LogLine>> {
  const last = readCursor(cursor, z.int());
  const [beyond, order] = first === "oldest" ? [gt, asc] : [lt, desc];
  const rows = await db
    .select()
    .from(logs)
    .where(
      and(
        eq(logs.experimentId, experimentId),
        level && eq(logs.level, level),
        last === undefined ? undefined : beyond(logs.id, last),
      ),
    )
    .orderBy(order(logs.id))
    .limit(limit + 1);
  return toPage(rows, limit, (line) => line.id);
}

export function listLogLinesAfter(
  db: Database,
  experimentId: string,
  lineId: number,
): Promise<LogLine[]> {
  return db
    .select()
    .from(logs)
    .where(and(eq(logs.experimentId, experimentId), gt(logs.id, lineId)))
    .orderBy(logs.id);
}
