import type { Report, TableReport } from "@tandem/core/experiments";
import { and, eq, type SQL, sql } from "drizzle-orm";
import { reports } from "../../schema/experiments.ts";
import type { Database } from "../../store.ts";

interface Place {
  id: number;
  scope: string;
}

export type ReportSummary = Place &
  (TableReport | { kind: Exclude<Report["kind"], "table">; title: string });

/** Tables come whole. The others are large, so only their titles leave the database. */
export async function listReportSummaries(
  db: Database,
  experimentId: string,
): Promise<ReportSummary[]> {
  const { id, scope, title, content } = reports;
  // Searched as text: PostgreSQL refuses to look into a document that holds a NUL.
  const is = (kind: Report["kind"]): SQL<boolean> =>
    sql`strpos(${content}::text, ${`"kind":"${kind}"`}) > 0`;
  const table = sql<TableReport | null>`case when ${is("table")} then ${content} end`;
  const rows = await db
    .select({ id, scope, title, table, isRollouts: is("rollouts"), isMap: is("map") })
    .from(reports)
    .where(eq(reports.experimentId, experimentId))
    .orderBy(id);
  return rows.map((row) => ({
    id: row.id,
    scope: row.scope,
    ...(row.table ?? {
      kind: row.isMap ? "map" : row.isRollouts ? "rollouts" : "groups",
      title: row.title,
    }),
  }));
}

export async function findReport(
  db: Database,
  experimentId: string,
  id: number,
): Promise<(Place & Report) | undefined> {
  const [row] = await db
    .select()
    .from(reports)
    .where(and(eq(reports.experimentId, experimentId), eq(reports.id, id)));
  return row && { id, scope: row.scope, ...row.content };
}
