import { Random } from "@tandem/core/common";
import { describe, expect, it } from "vitest";
import { plannerExamples } from "./examples.ts";
import { Learner } from "./learner.ts";
import { createModel, withFeatures } from "./model.ts";
import { shopSteps } from "./testing/shop.ts";
import { TrainingSet } from "./training-set.ts";

async function openLearner() {
  const start = createModel("planner", { width: 16, layers: 2, heads: 2 }, 1);
  const trainingSet = new TrainingSet(start.card);
  for (const observed of shopSteps(8)) {
    for (const { scene, targets } of (await plannerExamples(observed, start.card)).drafts) {
      trainingSet.add(observed.step.episode, scene, targets);
    }
  }
  const learner = await Learner.open(withFeatures(start, trainingSet.close()));
  return { learner, examples: trainingSet.examples };
}

describe("the gradient graph", () => {
  it("agrees with finite differences for every parameter", async () => {
    const { learner, examples } = await openLearner();
    const { gradientOf } = await learner.differentiate(examples);
    const total = async () =>
      (await learner.differentiate(examples)).losses.reduce((a, b) => a + b);
    const random = new Random("direction");

    for (const [name, { data }] of learner.model.weights) {
      // Partly along the gradient, so that the slope is well above rounding noise.
      const gradient = gradientOf(name);
      const norm = Math.hypot(...gradient);
      const direction = gradient.map(
        (slope) => slope / norm + random.normal() / Math.sqrt(4 * data.length),
      );
      const original = data.slice();
      const lossAt = (distance) => {
        data.set(original.map((weight, index) => weight + distance * direction[index]));
        return total();
      };
      const measured = ((await lossAt(0.002)) - (await lossAt(-0.002))) / 0.004;
      data.set(original);
      const claimed = gradient.reduce((sum, slope, index) => sum + slope * direction[index], 0);
      expect(norm, name).toBeGreaterThan(0.01);
      expect(Math.abs(measured - claimed) / norm, name).toBeLessThan(0.05);
    }
  });

  it("gives an example the same loss whatever shares its batch", async () => {
    const { learner, examples } = await openLearner();
    const together = (await learner.differentiate(examples)).losses;
    for (const [index, example] of examples.entries()) {
      expect((await learner.differentiate([example])).losses[0]).toBeCloseTo(together[index], 4);
    }
  });
});
