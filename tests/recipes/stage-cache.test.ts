import { cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { range } from "@tandem/core/common";
import { deleteExperiment, endExperiment, resumeExperiment } from "@tandem/db";
import pino from "pino";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { ensureMiniwobPages } from "../../apps/worker/src/environments/miniwob/pages.ts";
import { startWorker } from "../../apps/worker/src/worker.ts";
import {
  addServedAgent,
  addUntrainedAgent,
  evaluationOf,
  GIVE_UP,
  gate,
} from "./testing/agents.ts";
import { eventually, openTestLab } from "./testing/lab.ts";

const stock = await ensureMiniwobPages({ cacheFolder: process.env.TANDEM_CACHE, log() {} });
const pages = await mkdtemp(join(tmpdir(), "tandem-pages-"));
await cp(stock, pages, { recursive: true });
const lab = await openTestLab({ TANDEM_RUNNERS: "1", TANDEM_MINIWOB_PAGES: pages });
const { db } = lab.store;
const untrained = await addUntrainedAgent(lab.store, "untrained");
afterAll(() => Promise.all([lab.close(), rm(pages, { recursive: true })]));

const ownRows = (table, id) =>
  lab.rows(
    `select * from ${table} join experiment_stages using (stage_key) where experiment_id = '${id}'`,
  );
const episodesOf = (id) => ownRows("episodes", id);
const warningsOf = async (id) =>
  (
    await lab.rows(`select message from logs where level = 'warning' and experiment_id = '${id}'`)
  ).map(({ message }) => message);
const jobsHaveStopped = () =>
  eventually(
    async () => (await lab.rows("select from jobs where status = 'running'")).length === 0,
  );

/** Makes click-test unsolvable, until the test is over. */
async function breakPage() {
  const page = join(pages, "miniwob", "click-test.html");
  const text = await readFile(page, "utf8");
  await writeFile(page, text.replace("core.endEpisode(1.0", "core.endEpisode(-1.0"));
  onTestFinished(() => writeFile(page, text));
}

/** Cancelled with two of four episodes played, and its stage as 0.1.0 would have stored it. */
async function halfDoneBeforeUpgrade() {
  const third = gate();
  const agent = await addServedAgent(lab.store, async (nth) => {
    if (nth === 3) await third.opened;
    return GIVE_UP;
  });
  const id = await lab.submit(evaluationOf(agent, range(4)));
  await eventually(() => agent.requests.length === 3);
  await endExperiment(db, id, { status: "cancelled" });
  third.open();
  await jobsHaveStopped();
  await lab.rows(`update stages set fingerprint = null, request_key = null
    where key in (select stage_key from experiment_stages where experiment_id = '${id}')`);
  return { id, agent };
}

test("a run that is cancelled, deleted and sent again near its end plays every episode", async () => {
  const evaluation = evaluationOf(untrained, range(25), ["enter-text"]);
  const first = await lab.submit(evaluation);
  await expect
    .poll(async () => (await episodesOf(first)).length, { interval: 5, timeout: 170_000 })
    .toBeGreaterThan(20);
  await endExperiment(db, first, { status: "cancelled" });
  await deleteExperiment(db, first);
  const again = await lab.run(evaluation);
  expect(again).toMatchObject({ status: "succeeded", metrics: { successRate: { n: 25 } } });
});

test("a stage that has lost episodes plays them again before it finishes", async () => {
  const agent = await addServedAgent(lab.store, async (nth) => {
    if (nth === 5) await lab.rows("delete from episodes where task = 'click-link'");
    return GIVE_UP;
  });
  const run = await lab.run(evaluationOf(agent, range(6), ["click-link"]));
  expect(run).toMatchObject({ status: "succeeded", metrics: { successRate: { n: 6 } } });
  expect(agent.requests).toHaveLength(6);
});

test("a stage answers again until a page changes, even under a running worker", async () => {
  const evaluation = evaluationOf(untrained, range(10));
  const { metrics } = await lab.run(evaluation);
  expect(metrics.successRate.value).toBeGreaterThan(0);
  const repeat = await lab.run(evaluation);
  expect(await ownRows("jobs", repeat.id)).toMatchObject([{ reused: true }]);

  await breakPage();
  expect((await lab.run(evaluation)).metrics.successRate).toMatchObject({ value: 0, n: 10 });
});

test("a stage keeps no episode of an attempt during which a page changed", async () => {
  const id = await lab.submit(evaluationOf(untrained, range(25), ["enter-password"]));
  await expect
    .poll(async () => (await episodesOf(id)).length, { interval: 5, timeout: 170_000 })
    .toBeGreaterThan(0);
  await breakPage();
  // So that no recipe drops the stage, as when it runs on a worker whose pages stay the same.
  await endExperiment(db, id, { status: "cancelled" });
  await jobsHaveStopped();
  expect(await episodesOf(id)).toEqual([]);
});

test("a worker with other pages takes none of a stage's jobs", async () => {
  await breakPage();
  const agent = await addServedAgent(lab.store, async (nth) => {
    if (nth > 1) return GIVE_UP;
    const other = await startWorker(
      { ...lab.config, miniwobPages: stock },
      pino({ level: "silent" }),
    );
    onTestFinished(() => other.stop());
    // It is offered the second job at each tick between two of its heartbeats.
    const seen = () => lab.rows("select min(seen_at) from workers");
    for (const _ of range(2))
      await expect.poll(seen, { timeout: 60_000 }).not.toEqual(await seen());
    return GIVE_UP;
  });
  const run = await lab.run(evaluationOf(agent, [0], ["click-test", "click-button"]));
  const [first, second] = await ownRows("jobs", run.id);
  expect(second).toMatchObject({ status: "succeeded", worker: first.worker });
});

test("a run resumed after an upgrade pays for nothing twice, and says that it mixes", async () => {
  const { id, agent } = await halfDoneBeforeUpgrade();
  await resumeExperiment(lab.store, id);
  expect(await lab.ending(id)).toMatchObject({ metrics: { successRate: { n: 4 } } });
  expect(agent.requests).toHaveLength(4);
  expect(await warningsOf(id)).toEqual([expect.stringContaining("code changed during this run")]);
});

test("a resumed run does not take its own stage if that was stored short", async () => {
  const { id } = await lab.run(evaluationOf(untrained, range(3)));
  const [{ stage_key: key }] = await ownRows("jobs", id);
  await lab.rows(`
    insert into stages (key, operation, input, output, finished_at)
      select 'short', operation, input, output::jsonb #- '{outcomes,0}', now() from stages where key = '${key}';
    update experiment_stages set stage_key = 'short' where stage_key = '${key}';
    update experiments set status = 'failed', metrics = '{}' where id = '${id}'`);
  await resumeExperiment(lab.store, id);
  expect(await lab.ending(id)).toMatchObject({ metrics: { successRate: { n: 3 } } });
  expect(await warningsOf(id)).toEqual([expect.stringContaining("is not whole")]);
});
