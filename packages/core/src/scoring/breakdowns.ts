import { countWithExamples, quoted } from "./examples.ts";
import type { Metrics } from "./metric.ts";
import { byName } from "./order.ts";
import type { Breakdowns } from "./score.ts";
import type { StepRecord } from "./step-record.ts";
import type { Rows } from "./step-table.ts";

const MOST_DIMENSIONS = 32;
const MOST_VALUES = 100;

const OWN_DIMENSIONS = ["split", "actionType"];

/** Metrics by split, by the reference action's type and by each tag, and what was left out. */
export function breakDown(
  records: readonly StepRecord[],
  metricsOf: (rows: Rows) => Metrics,
): { breakdowns: Breakdowns; warnings: string[] } {
  const warnings: string[] = [];
  const dimensions = [...groupByDimension(records)]
    .map(([name, groups]) => ({ name, groups: [...groups] }))
    .sort((a, b) => rank(a.name) - rank(b.name) || byName(a.name, b.name));
  if (dimensions.length > MOST_DIMENSIONS) {
    const skipped = countWithExamples(dimensions.slice(MOST_DIMENSIONS), ({ name }) =>
      quoted(name),
    );
    warnings.push(`A score has at most ${MOST_DIMENSIONS} breakdowns. Tags left out: ${skipped}.`);
  }

  const entries = dimensions.slice(0, MOST_DIMENSIONS).map(({ name, groups }) => {
    if (groups.length > MOST_VALUES) {
      warnings.push(
        `The breakdown by ${quoted(name)} shows the ${MOST_VALUES} most common ` +
          `of its ${groups.length} values.`,
      );
    }
    const shown = groups
      .sort(([a, first], [b, second]) => second.length - first.length || byName(a, b))
      .slice(0, MOST_VALUES);
    return [name, Object.fromEntries(shown.map(([value, group]) => [value, metricsOf(group)]))];
  });
  return { breakdowns: Object.fromEntries(entries), warnings };
}

function groupByDimension(records: readonly StepRecord[]): Map<string, Map<string, number[]>> {
  const dimensions = new Map<string, Map<string, number[]>>();
  const file = (row: number, dimension: string, value: string): void => {
    const groups = dimensions.get(dimension) ?? new Map<string, number[]>();
    if (groups.size === 0) dimensions.set(dimension, groups);
    const rows = groups.get(value);
    if (rows) rows.push(row);
    else groups.set(value, [row]);
  };
  for (const [row, { split, referenceType, tags = {} }] of records.entries()) {
    if (split !== undefined) file(row, "split", split);
    file(row, "actionType", referenceType);
    for (const tag in tags) file(row, dimensionOf(tag), tags[tag] ?? "");
  }
  return dimensions;
}

/** A tag keeps its name, unless that could be mistaken for another dimension's. */
function dimensionOf(tag: string): string {
  return OWN_DIMENSIONS.includes(tag) || tag.startsWith("tag:") ? `tag:${tag}` : tag;
}

function rank(dimension: string): number {
  return OWN_DIMENSIONS.includes(dimension) ? 0 : 1;
}
