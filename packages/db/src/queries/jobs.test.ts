import { randomUUID } from "node:crypto";
import { eq } from "drizzle-orm";
import { afterAll, expect, test } from "vitest";
import { jobs } from "../schema/index.ts";
import { createTestStore } from "../testing/index.ts";
import { labAuthor } from "./authors.ts";
import { endExperiment, resumeExperiment } from "./experiments.ts";
import { claimJob, endJob, reportJobProgress } from "./jobs.ts";
import { submitExperiment } from "./run-submission.ts";
import { openJobs, requestStage } from "./stages.ts";

const store = await createTestStore();
const { db } = store;
afterAll(() => store.close());

/** A run that waits for a stage of one job. `ask` is what a replay of its recipe does. */
async function runWithJob(key = randomUUID()) {
  const { id: experimentId } = await submitExperiment(
    store,
    { recipe: "explore" },
    labAuthor("test"),
  );
  const stage = { experimentId, key, position: 0, scope: "", title: "", operation: "play" };
  const ask = async () => {
    await requestStage(db, { ...stage, input: {} });
    await openJobs(db, key, [{ input: {} }]);
  };
  await ask();
  const id = `${key}-0`;
  const job = async () => (await db.select().from(jobs).where(eq(jobs.id, id)))[0];
  return { experimentId, key, id, ask, job };
}

test("a job that is delivered again stays with the worker that has it", async () => {
  const { id, job } = await runWithJob();
  expect(await claimJob(db, id, "a")).toMatchObject({ operation: "play", abandoned: false });
  expect(await claimJob(db, id, "b")).toBeUndefined();
  expect(await job()).toMatchObject({ worker: "a", attempts: 1 });
});

test("a worker that has lost a job cannot fail it, but its result is taken", async () => {
  const { id, job } = await runWithJob();
  await claimJob(db, id, "a");
  await db.update(jobs).set({ worker: "b" }).where(eq(jobs.id, id));
  expect(await reportJobProgress(db, { id, worker: "a" }, 0.5)).toBe(false);
  await endJob(db, id, { status: "failed", worker: "a", error: "late" });
  await endJob(db, id, { status: "queued", worker: "a", counts: false });
  expect(await job()).toMatchObject({ status: "running", attempts: 1 });

  await endJob(db, id, { status: "succeeded", output: { first: true } });
  await endJob(db, id, { status: "succeeded", output: { first: false } });
  expect((await job()).output).toEqual({ first: true });
});

test("a failed job starts afresh for a resume or another run, and not for a replay", async () => {
  const { experimentId, key, id, ask, job } = await runWithJob();
  const fail = async () => {
    await claimJob(db, id, "a");
    await endJob(db, id, { status: "failed", worker: "a", error: "broken" });
  };
  await fail();
  await ask();
  expect(await job()).toMatchObject({ status: "failed" });

  await endExperiment(db, experimentId, { status: "failed", error: "broken" });
  await resumeExperiment(store, experimentId);
  expect(await job()).toMatchObject({ status: "queued", attempts: 0, error: null });
  await fail();
  await runWithJob(key);
  expect(await job()).toMatchObject({ status: "queued", attempts: 0 });
});

test("a resume also renews a job that was left running by a dead worker", async () => {
  const { experimentId, id, job } = await runWithJob();
  await claimJob(db, id, "dead");
  await endExperiment(db, experimentId, { status: "failed", error: "another job failed" });
  await resumeExperiment(store, experimentId);
  expect(await job()).toMatchObject({ status: "running", attempts: 0 });
});
