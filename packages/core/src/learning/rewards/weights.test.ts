import { describe, expect, it } from "vitest";
import { ensembleWeights } from "./weights.ts";

const weigh = (confidences, weighting, digits) =>
  ensembleWeights(
    [1, 1, 2].map((prior, index) => ({ prior, confidence: confidences[index] })),
    weighting,
  ).map((weight) => Number(weight.toFixed(digits)));

// The expected figures were worked out apart from this code.
describe("C-DREM's weights", () => {
  it("lowers the weight of the larger prior as printed, and raises it in probabilities", () => {
    expect(weigh([-0.5, -0.5, -0.5], "log-probability", 3)).toEqual([0.384, 0.384, 0.233]);
    expect(weigh([-0.5, -0.5, -0.5], "probability", 3)).toEqual([0.261, 0.261, 0.478]);
  });

  it("favours the surer grounder", () => {
    expect(weigh([-0.1, -1.2, -0.4], "log-probability", 5)).toEqual([0.54661, 0.18195, 0.27144]);
    expect(weigh([-0.1, -1.2, -0.4], "probability", 5)).toEqual([0.32331, 0.17679, 0.4999]);
  });

  it("ignores confidence in the ablations, and when one is missing", () => {
    expect(weigh([-0.1, -1.2, -0.4], "equal", 3)).toEqual([0.333, 0.333, 0.333]);
    expect(weigh([-0.1, -1.2, -0.4], "priors", 5)).toEqual([0.21194, 0.21194, 0.57612]);
    expect(weigh([-0.1, undefined, -0.4], "probability", 5)).toEqual([0.21194, 0.21194, 0.57612]);
  });
});
