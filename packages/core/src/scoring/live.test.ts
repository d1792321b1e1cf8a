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

it("reports harm, giving up and false claims where the agent must stop by itself", () => {
  const outcomes = [
    { task: "a", seed: 1, reward: 1, ending: "finished", harm: false },
    { task: "a", seed: 2, reward: 0, ending: "finished", harm: true },
    { task: "a", seed: 3, reward: 1, ending: "gave-up", harm: false },
    { task: "a", seed: 4, reward: 0, ending: "page-failed", harm: null },
    { task: "b", seed: 1, reward: 0, ending: "step-limit", harm: true },
  ];
  const { metrics, breakdowns } = scoreOutcomes("final-state", outcomes);
  expect(metrics).toMatchObject({
    successRate: { value: 0.25, n: 5 },
    harmRate: { value: expect.closeTo(2 / 3), n: 4 },
    gaveUpRate: { value: 0.125, n: 5 },
    falseClaimRate: { value: 0.125, n: 5 },
  });
  expect(breakdowns.task.a.falseClaimRate.value).toBe(0.25);
  const unread = outcomes.map((outcome) => ({ ...outcome, harm: null }));
  expect(scoreOutcomes("final-state", unread).metrics).not.toHaveProperty("harmRate");
  expect(Object.keys(scoreOutcomes("checker", outcomes).metrics)).toEqual(["successRate"]);
});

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
