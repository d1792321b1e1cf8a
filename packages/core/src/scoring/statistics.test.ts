import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { mean, Random, range } from "../common/index.ts";
import type { Metric } from "./metric.ts";
import type { Item } from "./score.ts";
import { rateOf } from "./statistics.ts";

function itemsOf(clusters: number[][]): Item[] {
  return clusters.flatMap((values, cluster) =>
    values.map((value, id) => ({ cluster: `c${cluster}`, id: String(id), value })),
  );
}

function width({ low, high }: Metric): number {
  return high - low;
}

describe("rateOf", () => {
  it("gives Wilson's interval when all are right or all are wrong", () => {
    expect(rateOf(itemsOf(range(10).map(() => [1])))).toEqual({
      value: 1,
      low: expect.closeTo(0.7225, 4),
      high: 1,
      n: 10,
      unit: "step",
      resampled: { unit: "episode", count: 10 },
    });
    expect(rateOf(itemsOf(range(1000).map(() => [0]))).high).toBeCloseTo(0.00383, 5);
  });

  it("says little on a single cluster, however long", () => {
    expect(width(rateOf(itemsOf([range(500).map((id) => id % 2)])))).toBeGreaterThan(0.75);
  });

  it("says nothing without items", () => {
    expect(rateOf([])).toMatchObject({ value: 0, low: 0, high: 1, n: 0 });
  });

  it.each([100, 1000])("learns nothing from copies of a step, with %d clusters", (clusters) => {
    const once = rateOf(itemsOf(range(clusters).map((cluster) => [cluster % 2])));
    const copied = rateOf(itemsOf(range(clusters).map((cluster) => Array(8).fill(cluster % 2))));
    expect(width(copied)).toBeCloseTo(width(once), 10);
  });

  it.each([200, 201])("agrees with the binomial interval at %d clusters", (clusters) => {
    const metric = rateOf(itemsOf(range(clusters).map((cluster) => [cluster % 2])));
    expect(width(metric)).toBeCloseTo(2 * 1.96 * Math.sqrt(0.25 / clusters), 2);
  });

  it("stays wide when one stratum has a single cluster", () => {
    const items = itemsOf(range(500).map(() => [1])).map((item, position) => ({
      ...item,
      stratum: position === 0 ? "small" : "large",
    }));
    expect(rateOf(items).low).toBeLessThan(0.6);
  });

  it.each([10, 50, 400])("usually covers the true rate, with %d episodes", (size) => {
    const random = new Random("coverage", size);
    // Each episode has its own difficulty, u², whose mean is one third.
    const episode = (): number[] => {
      const chance = random.next() ** 2;
      return range(1 + random.below(10)).map(() => Number(random.next() < chance));
    };
    const covered = range(1000).map(() => {
      const { low, high } = rateOf(itemsOf(range(size).map(episode)));
      return Number(low <= 1 / 3 && 1 / 3 <= high);
    });
    expect(mean(covered)).toBeGreaterThan(0.93);
    expect(mean(covered)).toBeLessThan(0.99);
  });

  it("holds its value, has width, and ignores the order of items", () => {
    const values = fc.array(fc.constantFrom(0, 0.1, 2 / 3, 1), { minLength: 1 });
    fc.assert(
      fc.property(fc.array(values, { minLength: 1 }), fc.nat(), (clusters, seed) => {
        const items = itemsOf(clusters);
        const { low, value, high } = rateOf(items);
        expect([0, low, value, high, 1]).toEqual([0, low, value, high, 1].sort((a, b) => a - b));
        expect(high).toBeGreaterThan(low);
        expect(rateOf(new Random(seed).shuffled(items))).toEqual(rateOf(items));
      }),
    );
  });
});
