import { describe, expect, it } from "vitest";
import { InputError, range } from "../common/index.ts";
import { differenceOn } from "./boards/board-difference.ts";
import { compareItems, gainResampling, pairedDifference, sharedItems } from "./comparison.ts";
import { scoreOutcomes } from "./live.ts";
import type { Item } from "./score.ts";

function played(
  tasks: number,
  seeds: number,
  succeeds: (task: number, seed: number) => boolean,
): Item[] {
  const outcomes = range(tasks).flatMap((task) =>
    range(seeds).map((seed) => ({ task: `t${task}`, seed, reward: Number(succeeds(task, seed)) })),
  );
  return scoreOutcomes("miniwob", outcomes).items;
}

describe("pairedDifference", () => {
  it("finds a small, steady gain among tasks of very different difficulty", () => {
    const before = played(100, 10, (task, seed) => seed < task % 10);
    const after = played(100, 10, (task, seed) => seed <= task % 10);
    const gain = pairedDifference(after, before);
    expect(gain).toMatchObject({ value: expect.closeTo(0.1, 10), n: 1000 });
    expect(gain.low).toBeGreaterThan(0.05);
    expect(pairedDifference(before, after).high).toBeCloseTo(-gain.low, 10);
  });

  it("does not claim that two equal results on a few items are surely equal", () => {
    const items = played(10, 1, () => true);
    const { value, low, high } = pairedDifference(items, items.toReversed());
    expect([value, low, high]).toEqual([0, expect.closeTo(-0.2775, 4), expect.closeTo(0.2775, 4)]);
  });

  it("finds a gain on one task of a fixed suite only by resampling within tasks", () => {
    const before = played(4, 20, () => false);
    const after = played(4, 20, (task, seed) => task === 0 && seed < 16);
    const within = pairedDifference(after, before, { resample: gainResampling(after) });
    expect(within.value).toBeCloseTo(0.2, 10);
    expect(within.low).toBeGreaterThan(0.1);
    expect(pairedDifference(after, before).low).toBeLessThan(0);
  });

  it("resamples the seeds of a single task, so that a plain win is no tie", () => {
    const [after, before] = [played(1, 5, () => true), played(1, 5, () => false)];
    const board = { kind: "suite", suite: "miniwob/quick" };
    const gains = [
      differenceOn(board, after, before),
      pairedDifference(after, before, { resample: gainResampling(after) }),
    ];
    // Wilson's bound on 5 pairs: 1 - 2 × 3.84 / 8.84.
    for (const gain of gains)
      expect(gain).toMatchObject({
        low: expect.closeTo(0.131, 3),
        n: 5,
        resampled: { unit: "episode", count: 5 },
      });
  });

  it.each([
    [{ kind: "suite" }, { unit: "episode", resampled: { unit: "task", count: 2 } }],
    [
      { kind: "suite", suiteHash: "a" },
      { unit: "episode", resampled: { unit: "episode", count: 10 } },
    ],
    [{ kind: "dataset" }, { unit: "step", resampled: { unit: "episode", count: 2 } }],
  ])("says what it resampled on the board %j", (board, sample) => {
    const items = played(2, 5, () => true);
    expect(differenceOn(board, items, items)).toMatchObject({ n: 10, ...sample });
  });

  it("needs ten seeds a task to resample within tasks", () => {
    const items = played(2, 9, () => true);
    expect(gainResampling(items)).toBe("tasks");
    expect(gainResampling(played(2, 10, () => true))).toBe("within-tasks");
    expect(() => pairedDifference(items, items, { resample: "within-tasks" })).toThrow(
      'needs 10 seeds a task. Tasks with fewer: 2 ("t0", "t1")',
    );
  });

  it("says how two sets of items differ", () => {
    const first = played(1, 6, () => true);
    const second = played(2, 2, () => true);
    const compare = (): unknown => pairedDifference(first, second);
    expect(compare).toThrow(InputError);
    expect(compare).toThrow(
      'Only in the first: 4 ("t0" #2, "t0" #3, "t0" #4, …). Only in the second: 2 ("t1" #0, "t1" #1).',
    );
    expect(() => pairedDifference(first.slice(1), first)).toThrow('second: 1 ("t0" #0)');
  });

  it("refuses repeated items, and items that are weighted differently", () => {
    const items = played(1, 2, () => true);
    const pooled = items.map((item) => ({ ...item, weight: undefined }));
    expect(() => pairedDifference([...items, ...items], items)).toThrow("Repeated: 2");
    expect(() => pairedDifference(items, pooled)).toThrow("Weighted differently");
  });
});

describe("sharedItems", () => {
  it("pairs what two results share, with each task still counting the same", () => {
    const whole = played(3, 4, () => false);
    const trial = played(2, 2, (task) => task === 0).slice(0, 3);
    const { after, before } = sharedItems(trial, whole);
    expect(pairedDifference(after, before)).toMatchObject({ value: 0.5, n: 3 });
  });
});

describe("compareItems", () => {
  it("lists what flipped each way", () => {
    const before = played(1, 4, (_, seed) => seed <= 1);
    const after = played(1, 4, (_, seed) => seed >= 1);
    expect(compareItems(after, before)).toEqual({
      counts: { improved: 2, regressed: 1, unchanged: 1 },
      improved: [
        { cluster: "t0", id: "2" },
        { cluster: "t0", id: "3" },
      ],
      regressed: [{ cluster: "t0", id: "0" }],
    });
  });
});
