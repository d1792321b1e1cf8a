import { readFile } from "node:fs/promises";
import { testChromium } from "@tandem/browser/testing";
import { chunk, range, readYaml } from "@tandem/core/common";
import { ABSENT_EVERY, drawTask, judgeGoal } from "@tandem/core/environments";
import { findDataset, listWorkerSuites, readShard } from "@tandem/db";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { findTask, listSuites } from "../../apps/worker/src/environments/app/catalogue.ts";
import { AppEnvironment } from "../../apps/worker/src/environments/app/environment.ts";
import { ensureInstalled } from "../../apps/worker/src/environments/app/install.ts";
import { AppPool } from "../../apps/worker/src/environments/app/pool.ts";
import { addTestEndpoint } from "../../apps/worker/src/models/endpoint/testing/endpoints.ts";
import {
  promptOf,
  startScriptedServer,
} from "../../apps/worker/src/models/endpoint/testing/scripted-server.ts";
import { eventually, openTestLab } from "./testing/lab.ts";

const lab = await openTestLab({ TANDEM_RUNNERS: "2", TANDEM_APPS: "examples/apps" });
afterAll(() => lab.close());
await eventually(async () =>
  (await listWorkerSuites(lab.store.db)).some(({ name }) => name === "apps/notes"),
);

const { tasks } = (await listSuites(undefined)).suites.find(({ name }) => name === "apps");
/** On it, about one job in six lacks its record. */
const SEED = 1_234_567;
/** Few enough to end within a test's time on a busy machine. */
const JOBS_A_RUN = 9;
/** All jobs take eight minutes, so by default `reference` plays every third. */
const EVERY = process.env.TANDEM_TEST_ALL_JOBS ? 1 : 3;
const INSTALL_MS = 900_000;
const DONE = { type: "finish", status: "done" };

const jobOf = async (id) => (await findTask(id, undefined)).task;

test("every job has six wordings, a third of them for testing, and 80 may lack their record", async () => {
  const jobs = await Promise.all(tasks.map(jobOf));
  for (const { name, instruction, testInstruction } of jobs) {
    const wordings = new Set([...instruction, ...testInstruction]);
    expect(wordings.size, name).toBeGreaterThanOrEqual(6);
    expect(testInstruction.length * 3, name).toBeGreaterThanOrEqual(wordings.size);
  }
  const lacking = jobs.filter(({ values }) => Object.values(values).some(({ absent }) => absent));
  expect(lacking.length).toBeGreaterThanOrEqual(80);
});

describe.each(["django", "trac", "tiddlywiki", "wagtail"])("%s", (name) => {
  const own = tasks.filter((task) => task.startsWith(`app/${name}/`));
  beforeAll(
    async () =>
      ensureInstalled((await findTask(own[0], undefined)).app, { ...lab.config, log() {} }),
    INSTALL_MS,
  );

  const played = own.filter((_, place) => place % EVERY === 0);
  test.each(chunk(played, JOBS_A_RUN).map((jobs) => [jobs[0], jobs]))(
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
      // All of an app's jobs start on one page, so one episode shows that it changes nothing.
      await environment.reset(own[0], SEED);
      expect(await environment.judge(DONE)).toMatchObject({ reward: 0, changes: [] });
      const state = await environment.instance.readState();
      const jobs = await Promise.all(own.map(jobOf));
      expect(new Set(jobs.map(({ start }) => start)).size).toBe(1);
      const standing = { finish: DONE, pagePasses: true, states: { before: state, after: state } };
      for (const job of jobs)
        for (const seed of range(ABSENT_EVERY, SEED)) {
          const { goal } = await drawTask(job, seed, [], state);
          expect((await judgeGoal(goal, standing)).reward, `${job.name} ${seed}`).toBe(0);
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

test("learn-app learns from solutions, takes further wordings from an endpoint, and is scored", async () => {
  const server = await startScriptedServer((body) => {
    const [slot] = promptOf(body).match(/\{.*?\}/);
    return `Here are some:\n1. Throw away ${slot}\n2. Delete it\n3. Drop ${slot} from {folder}`;
  });
  onTestFinished(() => server.close());
  await addTestEndpoint(lab.store, server, { name: "writer" });
  const run = await lab.run({
    name: "notes",
    recipe: "learn-app",
    suite: "apps/notes",
    rewriter: "writer",
  });
  expect(run).toMatchObject({
    error: null,
    metrics: {
      successRate: { value: 1, n: 5 },
      harmRate: { value: 0 },
      shownWordingSuccessRate: { value: 1 },
    },
  });
  expect(promptOf(server.requests[0])).not.toMatch(/Groceries|Holiday|Reading/);
  expect(
    await lab.rows(`select message from logs where experiment_id = '${run.id}'`),
  ).toContainEqual({
    message: expect.stringMatching(/^"Delete the note \{note\}": \d demonstrations, 2 wordings$/),
  });
});

test("a paper's recipe starts from skills, and meets a held-out job only in the test", async () => {
  const [taught, heldOut] = ["move-customer", "change-tier"].map((job) => `app/django/${job}`);
  const run = await lab.run({
    name: "shop",
    recipe: "co-epg",
    reference: { suite: "apps/django", tasks: [taught, heldOut], heldOutEpisodes: 1 },
    rounds: 1,
    plannerSteps: 2,
    grounderSteps: 2,
    batchSize: 4,
    grpo: { steps: 0 },
  });
  expect(run.error).toBeNull();
  const { tasks: learned, statistics } = await findDataset(lab.store.db, "shop");
  const jobsOf = (split) => Object.keys(statistics[split].tags.task).sort();
  expect([learned, jobsOf("train"), jobsOf("validation")]).toEqual(Array(3).fill([taught]));
  expect(jobsOf("test")).toEqual([heldOut, taught]);
  // Two gradient steps teach a network nothing, so only skills can mean the right action.
  const [{ y }] = await lab.rows(
    `select y from curve_points where owner = '${run.id}' and series = 'what the planner meant'`,
  );
  expect(y).toBeGreaterThan(0.3);
});

test("the tutorial's seed has one job to do, and one to give up", async () => {
  const tutorial = await readFile(new URL("../../docs/tutorial.md", import.meta.url), "utf8");
  const experiment = readYaml(tutorial.match(/django\.yaml <<END\n(.*?)^END/ms)[1]);
  expect((await lab.run(experiment)).error).toBeNull();
  const rows = await lab.rows(
    `select task, reward, ending from episodes where seed = ${experiment.seeds[0]} and task like '%-customer' order by task`,
  );
  expect(rows).toMatchObject([
    { task: "app/django/add-customer", reward: 1, ending: "finished" },
    { task: "app/django/move-customer", reward: 1, ending: "gave-up" },
  ]);
});
