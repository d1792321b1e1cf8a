import { at, InputError } from "../../common/index.ts";
import {
  acrossSeeds,
  isDifference,
  type Metric,
  type Metrics,
  pairedDifference,
} from "../../scoring/index.ts";
import type { TableReport } from "../report.ts";
import type { RecipeResult } from "./recipe.ts";

/** Each metric that every seed of a variant reports, as a mean over the seeds. */
export function sweepMetrics(runs: readonly RecipeResult[]): Metrics {
  return Object.fromEntries(
    Object.keys(at(runs, 0).metrics).flatMap((name) => {
      const all = runs.flatMap(({ metrics }) => metrics[name] ?? []);
      return all.length === runs.length
        ? [[name, acrossSeeds(all, isDifference(name) ? -1 : 0)]]
        : [];
    }),
  );
}

/** Paired by seed and by item. Null where the two were not scored on the same items. */
function differenceOf(
  runs: readonly RecipeResult[],
  baseline: readonly RecipeResult[],
): Metric | null {
  try {
    const differences = runs.flatMap(({ items, metrics }, seed) => {
      const before = at(baseline, seed).items;
      const isLive = Object.values(metrics)[0]?.unit === "episode";
      const resample = isLive ? "tasks" : "recorded-episodes";
      return items && before ? [pairedDifference(items, before, { resample })] : [];
    });
    return differences.length === runs.length ? acrossSeeds(differences, -1) : null;
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

interface Column {
  label: string;
  difference: boolean;
  cell(variant: { runs: readonly RecipeResult[]; metrics: Metrics }): Metric | null;
}

export function sweepTable(
  variants: readonly { label: string; runs: readonly RecipeResult[] }[],
): TableReport {
  const baseline = at(variants, 0);
  const rows = variants.map(({ label, runs }) => ({ label, runs, metrics: sweepMetrics(runs) }));
  const names = [...new Set(rows.flatMap(({ metrics }) => Object.keys(metrics)))];
  const metricColumn = (name: string): Column => ({
    label: name,
    difference: isDifference(name),
    cell: ({ metrics }) => metrics[name] ?? null,
  });
  const comparison: Column = {
    label: `Against ${baseline.label}`,
    difference: true,
    cell: ({ runs }) => (runs === baseline.runs ? null : differenceOf(runs, baseline.runs)),
  };
  // A page cuts a wide table off, so the headline and the differences in it go first.
  const leading = names.filter((name, index) => index === 0 || name === "gain");
  const columns = [
    ...leading.map(metricColumn),
    ...(variants.length > 1 ? [comparison] : []),
    ...names.filter((name) => !leading.includes(name)).map(metricColumn),
  ];
  const seeds = baseline.runs.length;
  return {
    kind: "table",
    title: "Sweep",
    note:
      seeds > 1
        ? `Means of ${seeds} seeds. An interval covers both the choice of items and the spread between seeds.`
        : "One run each. An interval covers the choice of items, but not the spread between seeds.",
    rowHeading: "Variant",
    columns: columns.map(({ label, difference }) => ({ label, difference })),
    rows: rows.map((row) => ({ label: row.label, cells: columns.map(({ cell }) => cell(row)) })),
    chart: names.length > 0 ? 0 : undefined,
  };
}
