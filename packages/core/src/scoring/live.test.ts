import { describe, expect, it } from "vitest";
import { type EpisodeOutcomeRecord, scoreOutcomes } from "./live.ts";
import { scoreSchema } from "./score.ts";

const outcomes: EpisodeOutcomeRecord[] = [
  { task: "drag", seed: 1, reward: 1 },
  { task: "drag", seed: 2, reward: 0.2 },
  { task: "drag", seed: 3, reward: 0 },
  { task: "drag", seed: 4, reward: -1 },
  { task: "login", seed: 1, reward: 1 },
];

describe("scoreOutcomes", () => {
  it.each([
    ["miniwob", 0.5],
    ["miniwob-strict", 0.25],
  ] as const)("under %s, takes the mean over tasks and counts episodes", (protocol, drag) => {
    const score = scoreSchema.parse(scoreOutcomes(protocol, outcomes));
    expect(score.metrics.successRate).toMatchObject({ value: (drag + 1) / 2, n: 5 });
    expect(score.breakdowns.task?.drag?.successRate).toMatchObject({ value: drag, n: 4 });
  });

  it("ignores the order of outcomes", () => {
    const reversed = scoreOutcomes("miniwob", outcomes.toReversed());
    expect(reversed).toEqual(scoreOutcomes("miniwob", outcomes));
  });

  it("resamples the seeds of a suite that has one task", () => {
    const won = Array.from({ length: 30 }, (_, seed) => ({ task: "login", seed, reward: 1 }));
    expect(scoreOutcomes("checker", won).metrics.successRate.low).toBeCloseTo(0.886, 3);
  });

  it("refuses a second attempt", () => {
    const again = [...outcomes, { task: "drag", seed: 3, reward: 1 }];
    expect(() => scoreOutcomes("miniwob", again)).toThrow('"drag" was played twice with seed 3');
  });
});
