import type { StageActivity } from "@tandem/db";
import { expect, test } from "vitest";
import { progressOf } from "./progress.ts";
import { busySeconds } from "./time-left.ts";

const running = { status: "running", stageCount: 4, plannedStages: { play: 4 } } as const;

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
    stage({
      title: "Now",
      finished: false,
      runningJobs: 1,
      jobProgress: 0.5,
      spans: [[9000, 9010]],
    }),
  ];
  expect(progressOf(running, stages)).toEqual({ fraction: 0.625, secondsLeft: 30, stage: "Now" });
});

test("reused stages alone give no estimate", () => {
  const stages = [stage({ reused: true, spans: [[0, 60]] })];
  expect(progressOf(running, stages)).toMatchObject({ fraction: 0.25, secondsLeft: null });
});

test("the pace of exploring is not taken for that of the stages after it", () => {
  const run = { ...running, stageCount: 24, plannedStages: { explore: 3, fineTune: 21 } };
  const stages = [
    stage({ operation: "explore", spans: [[0, 100]] }),
    stage({ operation: "fineTune", spans: [[100, 110]] }),
  ];
  expect(progressOf(run, stages)).toMatchObject({
    fraction: 5 / 33,
    secondsLeft: 2 * 100 + 20 * 10,
  });
});

test("a long stage goes on at its own pace, not at that of the short ones before it", () => {
  const stages = [
    ...[0, 10, 20].map((start) => stage({ spans: [[start, start + 10]] })),
    stage({ finished: false, runningJobs: 1, jobProgress: 0.1, spans: [[30, 130]] }),
  ];
  expect(progressOf(running, stages).secondsLeft).toBe(900);
});

test("stages side by side take as long as the slower, and those that take no time add none", () => {
  const run = { ...running, plannedStages: { fineTune: 2, consult: 2 } };
  const training = { operation: "fineTune", finished: false, runningJobs: 1, spans: [[0, 60]] };
  const stages = [0.5, 0.25].map((jobProgress) => stage({ ...training, jobProgress }));
  expect(progressOf(run, stages).secondsLeft).toBe(180);
});
