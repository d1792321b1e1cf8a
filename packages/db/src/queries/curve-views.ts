import { at, groupBy } from "@tandem/core/common";
import { eq } from "drizzle-orm";
import { curvePoints } from "../schema/index.ts";
import type { Database } from "../store.ts";
import { stagesOf } from "./stage-views.ts";

type StoredPoint = typeof curvePoints.$inferSelect;

export interface Chart extends Pick<StoredPoint, "axis" | "unit"> {
  title: string;
  series: { name: string; points: Pick<StoredPoint, "x" | "y" | "low" | "high">[] }[];
}

/** The curves that an experiment drew itself, then those of its stages. */
export async function listCharts(db: Database, experimentId: string): Promise<Chart[]> {
  const own = stagesOf(db, experimentId);
  const { owner, chart, series, x } = curvePoints;
  const [ofExperiment, ofStages] = await Promise.all([
    db.select().from(curvePoints).where(eq(owner, experimentId)).orderBy(chart, series, x),
    db
      .select({ point: curvePoints })
      .from(curvePoints)
      .innerJoin(own, eq(own.stageKey, owner))
      .orderBy(own.position, chart, series, x),
  ]);
  const all = [...ofExperiment, ...ofStages.map(({ point }) => point)];
  return [...groupBy(all, (point) => point.chart)].map(([title, points]) => ({
    title,
    axis: at(points, 0).axis,
    unit: at(points, 0).unit,
    series: [...groupBy(points, (point) => point.series)].map(([name, curve]) => ({
      name,
      points: endToEnd(curve),
    })),
  }));
}

/** Each stage counts x from zero, so a curve that several stages draw continues where it ended. */
function endToEnd(curve: readonly StoredPoint[]): Chart["series"][number]["points"] {
  let end = 0;
  return [...groupBy(curve, (point) => point.owner).values()].flatMap((part) => {
    const start = end;
    end += at(part, part.length - 1).x;
    return part.map(({ x, y, low, high }) => ({ x: start + x, y, low, high }));
  });
}
