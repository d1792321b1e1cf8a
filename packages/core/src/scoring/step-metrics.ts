import { groupBy } from "../common/index.ts";
import type { Metric, Metrics } from "./metric.ts";
import type { Headline } from "./protocol.ts";
import type { Item } from "./score.ts";
import { estimate, RATE_RANGE, type Unit } from "./statistics.ts";
import type { StepRecord } from "./step-record.ts";
import type { Verdict } from "./verdict.ts";

export type Averaging = Headline["over"];
type Episode = readonly StepRecord[];

/** A step whose part is undefined is left out of that metric. */
const parts: Record<string, (verdict: Verdict) => number | boolean | undefined> = {
  stepSuccess: (verdict) => verdict.correct,
  typeAccuracy: (verdict) => verdict.typeCorrect,
  elementAccuracy: (verdict) => verdict.elementCorrect,
  operationF1: (verdict) => verdict.operationF1,
};

/**
 * Every metric that applies to these sorted records. `episodeSuccess` needs whole episodes, which
 * a breakdown by action type, for one, does not have.
 */
export function stepMetrics(
  records: readonly StepRecord[],
  averaging: Averaging,
  isWhole: (episode: Episode) => boolean,
): Metrics {
  const strata =
    averaging === "strata"
      ? [...groupBy(records, (record) => record.stratum).values()].map(episodesOf)
      : [episodesOf(records)];

  const metrics: Metrics = {};
  for (const [name, partOf] of Object.entries(parts)) {
    const sums = strata
      .map((episodes) => episodes.map((episode) => summed(episode, partOf)))
      .map((units) => units.filter((unit) => unit.weight > 0))
      .filter((units) => units.length > 0);
    if (sums.length > 0) metrics[name] = metricOf(sums, averaging);
  }
  if (strata.every((episodes) => episodes.every(isWhole))) {
    const successes = strata.map((episodes) => episodes.map(episodeSuccess));
    metrics.episodeSuccess = { ...estimate(successes, RATE_RANGE), n: records.length };
  }
  return metrics;
}

/** The items whose headline is `stepSuccess`. */
export function stepItems(records: readonly StepRecord[], averaging: Averaging): Item[] {
  return episodesOf(records).flatMap((steps) =>
    steps.map(({ episode, index, stratum, verdict }) => {
      const item: Item = { cluster: episode, id: String(index), value: Number(verdict.correct) };
      if (averaging === "episodes") item.weight = 1 / steps.length;
      if (averaging === "strata") item.stratum = stratum;
      return item;
    }),
  );
}

/** Cuts sorted records where the episode changes, which is much quicker than grouping by name. */
export function episodesOf(records: readonly StepRecord[]): Episode[] {
  const episodes: Episode[] = [];
  let start = 0;
  for (let end = 1; end <= records.length; end++) {
    if (records[end]?.episode === records[start]?.episode) continue;
    episodes.push(records.slice(start, end));
    start = end;
  }
  return episodes;
}

function summed(episode: Episode, partOf: (typeof parts)[string]): Unit {
  const unit = { total: 0, weight: 0 };
  for (const { verdict } of episode) {
    const part = partOf(verdict);
    if (part === undefined) continue;
    unit.total += Number(part);
    unit.weight += 1;
  }
  return unit;
}

function metricOf(sums: readonly Unit[][], averaging: Averaging): Metric {
  let n = 0;
  for (const units of sums) for (const unit of units) n += unit.weight;
  const strata =
    averaging === "episodes"
      ? sums.map((units) =>
          units.map(({ total, weight }) => ({ total: total / weight, weight: 1 })),
        )
      : sums;
  return { ...estimate(strata, RATE_RANGE), n };
}

function episodeSuccess(episode: Episode): Unit {
  return { total: Number(episode.every(({ verdict }) => verdict.correct)), weight: 1 };
}
