import { expect, test } from "vitest";
import { range, sum } from "../../common/index.ts";
import { MOST_STEPS, MOST_STEPS_OF_AN_APP, sampleForMining } from "./sample.ts";

const rows = (task: string, seeds: number[], reward: number, stepCount = 1) =>
  seeds.map((seed) => ({ task, seed, reward, stepCount }));
const stepsOf = (some: { stepCount: number }[]): number =>
  sum(some.map(({ stepCount }) => stepCount));

test("a job gives its newest twenty of each outcome, and repeats a seed only for want of others", () => {
  const repeated = rows("login", Array(30).fill(0), 1);
  const [sample] = sampleForMining([
    ...repeated,
    ...rows("login", range(30, 1), 1),
    ...rows("login", range(30), 0),
  ]);
  for (const reward of [0, 1])
    expect(sample.filter((row) => row.reward === reward).map(({ seed }) => seed)).toEqual(
      range(20),
    );
});

test("harm is not crowded out by newer failures", () => {
  const harmful = { task: "login", seed: 99, reward: 0, stepCount: 1, harm: true };
  const newer = [...rows("login", range(5), 1), ...rows("login", range(30), 0)];
  expect(sampleForMining([...newer, harmful])[0]).toContain(harmful);
});

test("an app's jobs share its steps, and the apps that were played last share the lab's", () => {
  const jobs = (app: number) =>
    range(10).flatMap((job) => rows(`app/a${app}/${job}`, range(20), 1, 25));
  const samples = sampleForMining(range(50).flatMap(jobs));
  expect(samples.map(stepsOf)).toEqual(samples.map(() => MOST_STEPS_OF_AN_APP));
  expect(stepsOf(samples.flat())).toBe(MOST_STEPS);
  expect(new Set(samples[0].map(({ task }) => task))).toEqual(
    new Set(range(10).map((job) => `app/a0/${job}`)),
  );
});

test("an app is read only if a job has five successes, and then with its other jobs", () => {
  const few = [...rows("app/shop/a", range(4), 1), ...rows("app/shop/a", range(9), 0)];
  expect(sampleForMining(few)).toEqual([]);
  expect(sampleForMining([...few, ...rows("app/shop/b", range(5), 1)]).flat()).toHaveLength(18);
});
