import { expect, it } from "vitest";
import { TemperedPolicy } from "./draws.ts";

const among = [0, 1].map((column) => [{ head: "style", item: 0, column }]);
const draws = [{ chosen: [among[0]], among }];
// At temperature 0.5, probabilities of 0.75 and 0.25 become 0.9 and 0.1.
const policy = new TemperedPolicy(({ column }) => Math.log([0.75, 0.25][column]), 0.5);

it("gives the log-probability and the derivative of the tempered policy", () => {
  expect(policy.logProbabilityOf(draws)).toBeCloseTo(Math.log(0.9), 10);
  const slopes = [0, 0];
  for (const { column, weight } of policy.derivative(draws, 1)) slopes[column] += weight;
  expect(slopes[0]).toBeCloseTo((1 - 0.9) / 0.5, 10);
  expect(slopes[1]).toBeCloseTo(-0.1 / 0.5, 10);
});
