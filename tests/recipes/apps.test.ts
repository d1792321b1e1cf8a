import { testChromium } from "@tandem/browser/testing";
import { chunk } from "@tandem/core/common";
import { findDataset, listWorkerSuites, readShard } from "@tandem/db";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { findTask, listSuites } from "../../apps/worker/src/environments/app/catalogue.ts";
import { AppEnvironment } from "../../apps/worker/src/environments/app/environment.ts";
import { ensureInstalled } from "../../apps/worker/src/environments/app/install.ts";
import { AppPool } from "../../apps/worker/src/environments/app/pool.ts";
import { eventually, openTestLab } from "./testing/lab.ts";

const lab = await openTestLab({ TANDEM_RUNNERS: "2", TANDEM_APPS: "examples/apps" });
afterAll(() => lab.close());
await eventually(async () =>
  (await listWorkerSuites(lab.store.db)).some(({ name }) => name === "apps/notes"),
);

const { tasks } = listSuites(undefined).suites.find(({ name }) => name === "apps");
/** On it, about one job in six lacks its record. */
const SEED = 1_234_567;
/** Few enough to end within a test's time on a busy machine. */
const JOBS_A_RUN = 9;
const INSTALL_MS = 900_000;

test("every job has six wordings, a third of them for testing, and 60 may lack their record", () => {
  const jobs = tasks.map((id) => findTask(id, undefined).task);
  for (const { name, instruction, testInstruction } of jobs) {
    const wordings = new Set([...instruction, ...testInstruction]);
    expect(wordings.size, name).toBeGreaterThanOrEqual(6);
    expect(testInstruction.length * 3, name).toBeGreaterThanOrEqual(wordings.size);
  }
  const lacking = jobs.filter(({ values }) => Object.values(values).some(({ absent }) => absent));
  expect(lacking.length).toBeGreaterThanOrEqual(60);
});

describe.each(["django", "trac", "tiddlywiki", "wagtail"])("%s", (name) => {
  const own = tasks.filter((task) => task.startsWith(`app/${name}/`));
  beforeAll(
    () => ensureInstalled(findTask(own[0], undefined).app, { ...lab.config, log() {} }),
    INSTALL_MS,
  );

  test.each(chunk(own, JOBS_A_RUN).map((jobs) => [jobs[0], jobs]))(
    "reference passes the jobs from %s on",
    async (_, jobs) => {
      const settings = { suite: `apps/${name}`, tasks: jobs, seeds: [SEED], screenshots: false };
      const { id, error } = await lab.run({ recipe: "evaluate", agent: "reference", ...settings });
      expect(error, id).toBeNull();
      const rows = await lab.rows(
        `select task, reward from episodes where task in ('${jobs.join("', '")}')`,
      );
      expect(Object.fromEntries(rows.map(({ task, reward }) => [task, reward]))).toEqual(
        Object.fromEntries(jobs.map((task) => [task, 1])),
      );
    },
  );

  test("an agent that says done at once passes none", async () => {
    const chromium = testChromium();
    const pool = new AppPool(chromium);
    const environment = new AppEnvironment({ ...lab.config, chromium, pool, log() {} });
    try {
      for (const task of own) {
        await environment.reset(task, SEED + 1);
        const judgement = await environment.judge({ type: "finish", status: "done" });
        expect(judgement, task).toMatchObject({ reward: 0, changes: [] });
      }
    } finally {
      await pool.close();
      await chromium.close();
    }
  });
});

test("reference never ranks, on a user's own app either", async () => {
  const run = await lab.run({ recipe: "evaluate", agent: "reference", suite: "apps/notes" });
  expect(run.metrics.successRate.value).toBe(1);
  expect(
    await lab.rows(`select unranked_because from results where experiment_id = '${run.id}'`),
  ).toEqual([{ unranked_because: "It plays the tasks' scripted solutions." }]);
});

test.each([
  ["first", ["Delete"]],
  ["all", ["Delete", "I"]],
])("solutions yield demonstrations in %s wordings", async (wordings, firstWords) => {
  const name = `shown-${wordings}`;
  const settings = { suite: "apps/notes", episodes: 6, validationEpisodes: 0, wordings };
  expect(
    (await lab.run({ name, recipe: "teach", agent: "reference", ...settings })).error,
  ).toBeNull();
  const { manifest } = await findDataset(lab.store.db, name);
  const steps = await readShard(lab.store.blobs, manifest.splits.train[0]);
  expect([...new Set(steps.map(({ instruction }) => instruction.split(" ")[0]))].sort()).toEqual(
    firstWords,
  );
  const endings = steps.flatMap(({ action }) => action.status ?? []).sort();
  expect(endings).toEqual([...Array(5).fill("done"), "impossible"]);
});
