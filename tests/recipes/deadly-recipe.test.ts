import { fork } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { range } from "@tandem/core/common";
import { findExperiment } from "@tandem/db";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { addServedAgent, evaluationOf, GIVE_UP, gate } from "./testing/agents.ts";
import { eventually, openTestLab } from "./testing/lab.ts";

const pathOf = (file) => fileURLToPath(new URL(file, import.meta.url));

const lab = await openTestLab();
await lab.stopWorker();
afterAll(() => lab.store.close());

function startDeadlyWorker() {
  const { databaseUrl: DATABASE_URL, home: TANDEM_HOME } = lab.store;
  const env = { ...process.env, DATABASE_URL, TANDEM_HOME, TANDEM_RUNNERS: "2" };
  const program = [pathOf("./testing/deadly-worker.ts")];
  const child = fork(pathOf("../../bin/run.js"), program, {
    env,
    execArgv: [],
    stdio: "ignore",
  });
  const exited = once(child, "exit");
  onTestFinished(() => {
    child.kill();
    return exited;
  });
  return { child, exited };
}

/** Spares the test the time that it takes to give a worker up for dead. */
const forgetHolds = () =>
  lab.rows(
    `update experiments set worker = null; update jobs set status = 'queued' where status = 'running'`,
  );

test("a recipe that kills its worker fails, and the run beside it does not", async () => {
  const answers = gate();
  const held = await addServedAgent(lab.store, () => answers.opened.then(() => GIVE_UP), {
    limits: { concurrency: 16 },
  });
  const quick = await addServedAgent(lab.store, async () => {
    await eventually(() => held.requests.length > 0);
    return GIVE_UP;
  });
  const bystander = await lab.submit(evaluationOf(held, [0]));
  const deadly = await lab.submit(evaluationOf(quick, [0], ["click-link"]));
  const hasFailed = async () => (await findExperiment(lab.store.db, deadly)).status === "failed";

  for (const _ of range(5)) {
    const { child } = startDeadlyWorker();
    await eventually(async () => child.signalCode !== null || (await hasFailed()));
    if (await hasFailed()) break;
    await forgetHolds();
  }
  expect(await findExperiment(lab.store.db, deadly)).toMatchObject({
    status: "failed",
    error: expect.stringContaining("Its worker died 3 times in a row"),
  });
  answers.open();
  expect(await lab.ending(bystander)).toMatchObject({ status: "succeeded" });
});

test("a run that lives through many restarts does not fail", async () => {
  const answers = gate();
  const held = await addServedAgent(lab.store, () => answers.opened.then(() => GIVE_UP), {
    limits: { concurrency: 16 },
  });
  const id = await lab.submit(evaluationOf(held, [1]));
  for (const _ of range(5)) {
    await lab.startWorker();
    await eventually(async () => (await findExperiment(lab.store.db, id)).worker !== null);
    await lab.stopWorker();
  }
  answers.open();
  await lab.startWorker();
  onTestFinished(() => lab.stopWorker());
  expect(await lab.ending(id)).toMatchObject({ status: "succeeded" });
});
