import type { CurvePoint } from "@tandem/core/experiments";
import { sql } from "drizzle-orm";
import { curvePoints } from "../../schema/experiments.ts";
import type { Database } from "../../store.ts";

/** `owner` is an experiment's id or a stage's key. A point replaces an earlier one at its x. */
export async function addCurvePoints(
  db: Database,
  owner: string,
  points: readonly CurvePoint[],
  scope = "",
): Promise<void> {
  if (points.length === 0) return;
  await db
    .insert(curvePoints)
    .values(points.map((point) => ({ owner, scope, ...point })))
    .onConflictDoUpdate({
      target: [
        curvePoints.owner,
        curvePoints.scope,
        curvePoints.chart,
        curvePoints.series,
        curvePoints.x,
      ],
      set: { y: sql`excluded.y`, low: sql`excluded.low`, high: sql`excluded.high` },
    });
}
