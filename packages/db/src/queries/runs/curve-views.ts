import { at, groupBy } from "@tandem/core/common";
import { and, eq, isNotNull, min } from "drizzle-orm";
import { curvePoints } from "../../schema/experiments.ts";
import { experimentStages } from "../../schema/stages.ts";
import type { Database } from "../../store.ts";
import { eqIfGiven } from "../eq-if-given.ts";

type StoredPoint = typeof curvePoints.$inferSelect;

export interface Chart extends Pick<StoredPoint, "scope" | "axis" | "unit"> {
  title: string;
  series: { name: string; points: Pick<StoredPoint, "x" | "y" | "low" | "high">[] }[];
}

/** The curves that an experiment drew itself, then those of its stages. Of one scope, or of all. */
export async function listCharts(
  db: Database,
  experimentId: string,
  only?: string,
): Promise<Chart[]> {
  const { owner, chart, series, x } = curvePoints;
  const { stageKey, scope, position } = experimentStages;
  // A stage that several scopes share is drawn in each, but once.
  const own = db
    .select({ stageKey, scope, first: min(position).as("first") })
    .from(experimentStages)
    .where(and(eq(experimentStages.experimentId, experimentId), eqIfGiven(scope, only)))
    .groupBy(stageKey, scope)
    .as("own_stages");
  const [ofExperiment, ofStages] = await Promise.all([
    db
      .select()
      .from(curvePoints)
      .where(and(eq(owner, experimentId), eqIfGiven(curvePoints.scope, only)))
      .orderBy(chart, series, x),
    db
      .select({ point: curvePoints, scope: own.scope })
      .from(curvePoints)
      .innerJoin(own, eq(own.stageKey, owner))
      .orderBy(own.first, chart, series, x),
  ]);
  const all = [...ofExperiment, ...ofStages.map((row) => ({ ...row.point, scope: row.scope }))];
  return [...groupBy(all, (point) => point.scope).values()]
    .flatMap((points) => [...groupBy(points, (point) => point.chart).values()])
    .map(chartOf);
}

function chartOf(points: readonly StoredPoint[]): Chart {
  const { scope, chart: title, axis, unit } = at(points, 0);
  const series = [...groupBy(points, (point) => point.series)].map(([name, curve]) => ({
    name,
    points: endToEnd(curve),
  }));
  return { scope, title, axis, unit, series };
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

/** The scopes that have curves, in the order of their first stages. */
export async function listCurveScopes(db: Database, experimentId: string): Promise<string[]> {
  const { stageKey, scope, position } = experimentStages;
  const [ofExperiment, ofStages] = await Promise.all([
    db
      .selectDistinct({ scope: curvePoints.scope })
      .from(curvePoints)
      .where(eq(curvePoints.owner, experimentId)),
    db
      .selectDistinct({ scope, position, drawn: isNotNull(curvePoints.owner) })
      .from(experimentStages)
      .leftJoin(curvePoints, eq(curvePoints.owner, stageKey))
      .where(eq(experimentStages.experimentId, experimentId))
      .orderBy(position),
  ]);
  const scopesOf = (rows: { scope: string }[]): string[] => rows.map((row) => row.scope);
  const drawn = new Set(scopesOf([...ofExperiment, ...ofStages.filter((row) => row.drawn)]));
  return [...new Set([...scopesOf(ofStages), ...drawn])].filter((each) => drawn.has(each));
}
