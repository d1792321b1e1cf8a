import { at, groupBy, mean, Random, sum } from "../common/index.ts";
import type { Metric, Unit } from "./metric.ts";
import { byClusterAndId } from "./order.ts";
import type { Item } from "./score.ts";

/**
 * The units that are drawn whole when resampling, such as episodes: for each, its weighted scores
 * summed, and its weights summed. Strata count equally, and each is resampled by itself.
 */
export interface Stratum {
  totals: number[];
  weights: number[];
}

type Interval = readonly [low: number, high: number];

export const RATE_RANGE: Interval = [0, 1];
export const DIFFERENCE_RANGE: Interval = [-1, 1];

const Z_95 = 1.959964;
const TAIL = 0.025;
const RESAMPLES = 1000;
/** Past this many units, resampled means are near normal, and their spread has a closed form. */
const MOST_UNITS_DRAWN = 200;

/** What a metric's `n` counts, and what its interval draws. */
export interface SampleDesign {
  unit: Unit;
  drawn: Unit;
}

export const STEPS_BY_EPISODE: SampleDesign = { unit: "step", drawn: "episode" };
export const EPISODES: SampleDesign = { unit: "episode", drawn: "episode" };
export const EPISODES_BY_TASK: SampleDesign = { unit: "episode", drawn: "task" };

/** The headline of these items, from 0 to 1, with an interval that resamples their clusters. */
export function rateOf(items: readonly Item[], sampling = STEPS_BY_EPISODE): Metric {
  // One cluster may have items in several strata.
  const count = new Set(items.map(({ cluster }) => cluster)).size;
  const metric = estimate(clusterStrata(items), RATE_RANGE, items.length, sampling);
  return { ...metric, resampled: { unit: sampling.drawn, count } };
}

/** Live episodes, each as a cluster of its own. */
export function unclustered(episodes: readonly Item[]): Item[] {
  return episodes.map((episode) => ({ ...episode, cluster: `${episode.cluster} ${episode.id}` }));
}

/** One unit per cluster, in an order that does not depend on the items' own. */
export function clusterStrata(items: readonly Item[]): Stratum[] {
  const strata = groupBy(items.toSorted(byClusterAndId), (item) => item.stratum);
  return [...strata.values()].map((members) =>
    stratumOf([...groupBy(members, (item) => item.cluster).values()]),
  );
}

export function stratumOf(units: readonly (readonly Item[])[]): Stratum {
  return {
    totals: units.map((items) => sum(items.map(({ value, weight = 1 }) => value * weight))),
    weights: units.map((items) => sum(items.map(({ weight = 1 }) => weight))),
  };
}

/** The mean over strata of each one's weighted mean, with a 95% interval inside `range`. */
export function estimate(
  all: readonly Stratum[],
  range: Interval,
  n: number,
  { unit, drawn }: SampleDesign,
): Metric {
  const strata = all.filter(({ totals }) => totals.length > 0);
  const value = mean(strata.map(weightedMean));
  const units = sum(strata.map(({ totals }) => totals.length));
  const resampled = units > MOST_UNITS_DRAWN ? normalLimit(strata, value) : bootstrap(strata);
  const narrowest = wilsonBound(value, effectiveSize(strata), range);
  return {
    value,
    low: Math.max(range[0], Math.min(resampled[0], narrowest[0])),
    high: Math.min(range[1], Math.max(resampled[1], narrowest[1])),
    n,
    unit,
    resampled: { unit: drawn, count: units },
  };
}

function weightedMean({ totals, weights }: Stratum): number {
  return sum(totals) / sum(weights);
}

let uniformDraws: Float64Array | undefined;

/** Every interval uses the same seeded numbers, so they are made once. */
function seededDraws(): Float64Array {
  const random = new Random("bootstrap");
  uniformDraws ??= new Float64Array(RESAMPLES * MOST_UNITS_DRAWN).map(() => random.next());
  return uniformDraws;
}

function bootstrap(strata: readonly Stratum[]): Interval {
  const draws = seededDraws();
  const means = new Float64Array(RESAMPLES);
  let drawn = 0;
  for (const stratum of strata) {
    const totals = Float64Array.from(stratum.totals);
    const weights = Float64Array.from(stratum.weights);
    // Drawing as many units as there are would understate a small sample's variance.
    const size = Math.max(1, totals.length - 1);
    for (let resample = 0; resample < RESAMPLES; resample++) {
      let total = 0;
      let weight = 0;
      for (let draw = 0; draw < size; draw++) {
        const unit = Math.floor((draws[drawn++] ?? 0) * totals.length);
        total += totals[unit] ?? 0;
        weight += weights[unit] ?? 0;
      }
      means[resample] = (means[resample] ?? 0) + total / weight / strata.length;
    }
  }
  means.sort();
  const cut = Math.round(TAIL * RESAMPLES) - 1;
  return [at(means, cut), at(means, RESAMPLES - 1 - cut)];
}

function normalLimit(strata: readonly Stratum[], value: number): Interval {
  const margin = (Z_95 * Math.sqrt(sum(strata.map(varianceOfMean)))) / strata.length;
  return [value - margin, value + margin];
}

/** The linearised variance of a ratio, with whole units as the observations. */
function varianceOfMean(stratum: Stratum): number {
  const { totals, weights } = stratum;
  if (totals.length < 2) return 0;
  const centre = weightedMean(stratum);
  const residuals = totals.map((total, unit) => total - centre * (weights[unit] ?? 0));
  return (sumOfSquares(residuals) / sum(weights) ** 2) * (totals.length / (totals.length - 1));
}

/** Kish's effective sample size: the number of units when all count equally, and otherwise less. */
function effectiveSize(strata: readonly Stratum[]): number {
  if (strata.length === 0) return 0;
  const squaredShares = strata.map(({ weights }) => sumOfSquares(weights) / sum(weights) ** 2);
  return strata.length ** 2 / sum(squaredShares);
}

function sumOfSquares(values: readonly number[]): number {
  return values.reduce((total, value) => total + value * value, 0);
}

/**
 * Resampling cannot draw a kind of unit that the sample lacks. By Wilson's bound for an event seen
 * in none of n trials, such units may be z² / (n + z²) of all, and they may score anything.
 */
function wilsonBound(value: number, units: number, [least, most]: Interval): Interval {
  const unseen = Z_95 ** 2 / (units + Z_95 ** 2);
  return [value - unseen * (value - least), value + unseen * (most - value)];
}
