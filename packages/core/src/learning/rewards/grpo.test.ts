import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { groupAdvantages, grpoTerm } from "./grpo.ts";

const settings = { clip: 0.2, kl: 0.01 };
const term = (ratio, advantage) => {
  const current = Math.log(0.4 * ratio);
  return grpoTerm({ advantage, current, sampled: Math.log(0.4), reference: current }, settings);
};

describe("groupAdvantages", () => {
  it("counts deviations from the group's mean", () => {
    const advantages = groupAdvantages([1, 0, 0.5, 0.5, 0, 0, 0.25]);
    expect(advantages.map((each) => Number(each.toFixed(5)))).toEqual([
      1.9597, -0.92828, 0.51571, 0.51571, -0.92828, -0.92828, -0.20628,
    ]);
  });

  it("is exactly 0 for equal rewards, whatever rounding leaves", () => {
    expect(groupAdvantages(Array(7).fill(0.35))).toEqual(Array(7).fill(0));
  });
});

describe("grpoTerm", () => {
  it.each([
    // ratio, advantage, loss, slope
    [1.1, 2, -2.2, -2.2],
    [1.5, 2, -2.4, 0],
    [0.5, 2, -1, -1],
    [0.5, -2, 1.6, 0],
    [1.5, -2, 3, 3],
  ])("at ratio %d and advantage %d clips only what would pay", (ratio, advantage, loss, slope) => {
    expect(term(ratio, advantage).loss).toBeCloseTo(loss, 10);
    expect(term(ratio, advantage).slope).toBeCloseTo(slope, 10);
  });

  it("pulls a plan that has doubled its probability back towards the reference", () => {
    const current = Math.log(0.5);
    const { kl, loss, slope } = grpoTerm(
      { advantage: 0, current, sampled: current, reference: Math.log(0.25) },
      settings,
    );
    expect(kl).toBeCloseTo(0.5 + Math.LN2 - 1, 10);
    expect(loss).toBeCloseTo(0.0019315, 6);
    expect(slope).toBeCloseTo(0.005, 10);
  });

  it("gives the true derivative of its loss", () => {
    const number = (min, max) => fc.double({ min, max, noNaN: true });
    const samples = fc.record({
      advantage: number(-3, 3),
      current: number(-3, 0),
      sampled: number(-3, 0),
      reference: number(-3, 0),
    });
    fc.assert(
      fc.property(samples, (sample) => {
        const [below, above] = [-1e-6, 1e-6].map((shift) =>
          grpoTerm({ ...sample, current: sample.current + shift }, settings),
        );
        fc.pre(below.clipped === above.clipped);
        expect(grpoTerm(sample, settings).slope).toBeCloseTo((above.loss - below.loss) / 2e-6, 4);
      }),
    );
  });
});
