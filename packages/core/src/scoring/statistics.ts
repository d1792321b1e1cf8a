import { at, groupBy, mean, Random, sum } from "../common/index.ts";
import type { Metric } from "./metric.ts";
import { byClusterAndId } from "./order.ts";
import type { Item } from "./score.ts";

/** What is drawn whole when resampling, such as an episode: its summed scores and their weight. */
export interface Unit {
  total: number;
  weight: number;
}

/** Strata count equally, and each is resampled by itself. None is empty. */
export type Strata = readonly (readonly Unit[])[];

type Interval = readonly [low: number, high: number];

export const RATE_RANGE: Interval = [0, 1];
export const DIFFERENCE_RANGE: Interval = [-1, 1];

const Z_95 = 1.959964;
const TAIL = 0.025;
const RESAMPLES = 1000;
/** Past this many units, resampled means are near normal, and their spread has a closed form. */
const MOST_UNITS_DRAWN = 200;

/** The headline of these items, from 0 to 1, with an interval that resamples their clusters. */
export function rateOf(items: readonly Item[]): Metric {
  return { ...estimate(clusterStrata(items), RATE_RANGE), n: items.length };
}

/** One unit per cluster, in an order that does not depend on the items' own. */
export function clusterStrata(items: readonly Item[]): Strata {
  const strata = groupBy(items.toSorted(byClusterAndId), (item) => item.stratum);
  return [...strata.values()].map((stratum) =>
    [...groupBy(stratum, (item) => item.cluster).values()].map(unitOf),
  );
}

export function unitOf(items: readonly Item[]): Unit {
  return {
    total: sum(items.map(({ value, weight = 1 }) => value * weight)),
    weight: sum(items.map(({ weight = 1 }) => weight)),
  };
}

/** The mean over strata of each one's weighted mean, with a 95% interval inside `range`. */
export function estimate(strata: Strata, range: Interval): Omit<Metric, "n"> {
  const value = mean(strata.map(weightedMean));
  const units = sum(strata.map((stratum) => stratum.length));
  const resampled = units > MOST_UNITS_DRAWN ? normalLimit(strata, value) : bootstrap(strata);
  const narrowest = wilsonBound(value, units, range);
  return {
    value,
    low: Math.max(range[0], Math.min(resampled[0], narrowest[0])),
    high: Math.min(range[1], Math.max(resampled[1], narrowest[1])),
  };
}

function weightedMean(units: readonly Unit[]): number {
  return sum(units.map((unit) => unit.total)) / sum(units.map((unit) => unit.weight));
}

function bootstrap(strata: Strata): Interval {
  const random = new Random("bootstrap");
  const means = new Float64Array(RESAMPLES)
    .map(() => mean(strata.map((units) => resampledMean(units, random))))
    .sort();
  const cut = Math.round(TAIL * RESAMPLES) - 1;
  return [at(means, cut), at(means, RESAMPLES - 1 - cut)];
}

/** Draws one unit fewer than there are: drawing them all understates a small sample's variance. */
function resampledMean(units: readonly Unit[], random: Random): number {
  let total = 0;
  let weight = 0;
  for (let draws = Math.max(1, units.length - 1); draws > 0; draws--) {
    const unit = random.pick(units);
    total += unit.total;
    weight += unit.weight;
  }
  return total / weight;
}

function normalLimit(strata: Strata, value: number): Interval {
  const margin = (Z_95 * Math.sqrt(sum(strata.map(varianceOfMean)))) / strata.length;
  return [value - margin, value + margin];
}

/** The linearised variance of a ratio, with whole units as the observations. */
function varianceOfMean(units: readonly Unit[]): number {
  if (units.length < 2) return 0;
  const centre = weightedMean(units);
  const squares = sum(units.map(({ total, weight }) => (total - centre * weight) ** 2));
  const weight = sum(units.map((unit) => unit.weight));
  return (squares / weight ** 2) * (units.length / (units.length - 1));
}

/**
 * Resampling cannot draw a kind of unit that the sample lacks. By Wilson's bound for an event seen
 * in none of n trials, such units may be z² / (n + z²) of all, and they may score anything.
 */
function wilsonBound(value: number, units: number, [least, most]: Interval): Interval {
  const unseen = Z_95 ** 2 / (units + Z_95 ** 2);
  return [value - unseen * (value - least), value + unseen * (most - value)];
}
