import { findLeaderboard } from "@tandem/db";
import { afterAll, expect, test, vi } from "vitest";
import { openTestLab } from "./testing/lab.ts";
import "./testing/toy-kind.ts";

// The toy is in no table's source, so each runner's process has to load its file as well.
vi.mock("node:child_process", async (importOriginal) => {
  const real = await importOriginal();
  const withToy = (path) =>
    path.endsWith("runner/main.ts") ? `${import.meta.dirname}/testing/toy-runner.ts` : path;
  return { ...real, fork: (file, args, options) => real.fork(file, args.map(withToy), options) };
});

const lab = await openTestLab({ TANDEM_RUNNERS: "1", TANDEM_CHROMIUM: "/no/browser" });
afterAll(() => lab.close());

test("a new kind of environment is explored, trained on, evaluated and ranked", async () => {
  const budget = { rounds: 1, stepsPerTask: 400, trainingSteps: 60, grounderSteps: 0 };
  const run = await lab.run({ name: "shopper", recipe: "explore", suite: "toy", ...budget });
  expect(run).toMatchObject({ status: "succeeded", error: null });

  const [{ board_key: key }] = await lab.rows("select board_key from results");
  const { board, entries } = await findLeaderboard(lab.store, key);
  expect(board).toMatchObject({ suite: "toy", protocol: "checker" });
  expect(entries[0]).toMatchObject({ entrant: "shopper", rank: 1 });
  expect(entries.map(({ entrant }) => entrant)).toEqual(["shopper", "shopper-untrained"]);
  expect(entries[0].score.value).toBe(1);

  const stages = await lab.rows("select fingerprint from stages where operation = 'explore'");
  expect(stages.map(({ fingerprint }) => Object.keys(fingerprint))).toEqual([
    ["code", "toy shop", "browser"],
  ]);
});
