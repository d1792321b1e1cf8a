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

export function sweepTable(
  variants: readonly { label: string; runs: readonly RecipeResult[] }[],
): TableReport {
  const baseline = at(variants, 0);
  const rows = variants.map(({ label, runs }) => ({ label, runs, metrics: sweepMetrics(runs) }));
  const names = [...new Set(rows.flatMap(({ metrics }) => Object.keys(metrics)))];
  // A page cuts a wide table off, so the headline and the differences in it go first.
  const leading = names.filter((name, index) => index === 0 || name === "gain");
  const others = names.filter((name) => !leading.includes(name));
  const columnOf = (label: string): TableReport["columns"][number] => ({
    label,
    difference: isDifference(label),
  });
  const seeds = baseline.runs.length;
  const isCompared = variants.length > 1;
  return {
    kind: "table",
    title: "Sweep",
    note:
      seeds > 1
        ? `Means of ${seeds} seeds. An interval covers both the choice of items and the spread between seeds.`
        : "One run each. An interval covers the choice of items, but not the spread between seeds.",
    rowHeading: "Variant",
    columns: [
      ...leading.map(columnOf),
      ...(isCompared ? [{ label: `Against ${baseline.label}`, difference: true }] : []),
      ...others.map(columnOf),
    ],
    rows: rows.map(({ label, runs, metrics }) => ({
      label,
      cells: [
        ...leading.map((name) => metrics[name] ?? null),
        ...(isCompared ? [runs === baseline.runs ? null : differenceOf(runs, baseline.runs)] : []),
        ...others.map((name) => metrics[name] ?? null),
      ],
    })),
    chart: names.length > 0 ? 0 : undefined,
  };
}
