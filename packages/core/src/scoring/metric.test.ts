import { expect, it } from "vitest";
import { range } from "../common/index.ts";
import { scoreOutcomes } from "./live.ts";
import { describeSample } from "./metric.ts";
import { click, scoreSteps, step } from "./testing/steps.ts";

it("episodeSuccess counts episodes, also in a breakdown", () => {
  const steps = range(12).map((row) =>
    step(click(5, 5), {
      episode: `e${row >> 2}`,
      index: row % 4,
      tags: { app: row < 4 ? "a" : "b" },
    }),
  );
  const { metrics, breakdowns } = scoreSteps("tandem", steps, steps);
  expect(metrics).toMatchObject({
    stepSuccess: { n: 12, unit: "step", resampled: { unit: "episode", count: 3 } },
    episodeSuccess: { n: 3, unit: "episode", resampled: { unit: "episode", count: 3 } },
  });
  expect(breakdowns.app).toMatchObject({
    a: { episodeSuccess: { n: 1 } },
    b: { episodeSuccess: { n: 2 }, stepSuccess: { n: 8 } },
  });
});

it.each([
  [1, 20, "over 20 episodes; n = 20 episodes"],
  [2, 5, "rough: over only 2 tasks; n = 10 episodes"],
  [12, 5, "over 12 tasks; n = 60 episodes"],
])("an interval on %i tasks of %i seeds says what it resampled", (tasks, seeds, words) => {
  const outcomes = range(tasks * seeds).map((seed) => ({
    task: `t${seed % tasks}`,
    seed,
    reward: 1,
  }));
  expect(describeSample(scoreOutcomes("miniwob", outcomes).metrics.successRate)).toBe(words);
});

it("a stored figure that does not know its sample claims none", () => {
  expect(describeSample({ value: 1, low: 0, high: 1, n: 1200 })).toBe("n = 1,200");
});
