import type { StageActivity } from "@tandem/db";
import { expect, test } from "vitest";
import { busySeconds, progressOf } from "./progress.ts";

const running = { status: "running", stageCount: 4, explorationCount: 0 } as const;

function stage(activity: Partial<StageActivity>): StageActivity {
  const names = { experimentId: "run", key: "key", title: "Stage", operation: "play" };
  const jobs = { jobCount: 0, succeededJobs: 0, runningJobs: 0, failedJobs: 0, jobProgress: 0 };
  return { ...names, ...jobs, reused: false, finished: true, spans: [], ...activity };
}

test("jobs side by side count once, and pauses not at all", () => {
  expect(
    busySeconds([
      [100, 110],
      [0, 10],
      [2, 4],
      [5, 12],
    ]),
  ).toBe(22);
});

test("time left follows the pace of the run's own work", () => {
  const stages = [
    stage({ reused: true, spans: [[0, 5000]] }),
    stage({ spans: [[6000, 6020]] }),
    stage({ title: "Now", finished: false, jobProgress: 0.5, spans: [[9000, 9010]] }),
  ];
  expect(progressOf(running, stages)).toEqual({ fraction: 0.625, secondsLeft: 30, stage: "Now" });
});

test("reused stages alone give no estimate", () => {
  const stages = [stage({ reused: true, spans: [[0, 60]] })];
  expect(progressOf(running, stages)).toMatchObject({ fraction: 0.25, secondsLeft: null });
});

test("the pace of exploring is not taken for that of the stages after it", () => {
  const run = { ...running, stageCount: 24, explorationCount: 3 };
  const stages = [
    stage({ operation: "explore", spans: [[0, 100]] }),
    stage({ operation: "fineTune", spans: [[100, 110]] }),
  ];
  expect(progressOf(run, stages).secondsLeft).toBe(2 * 100 + 20 * 10);
});
