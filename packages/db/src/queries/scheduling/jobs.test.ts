import { randomUUID } from "node:crypto";
import { compactTraits } from "@tandem/core/agents";
import { eq, sql } from "drizzle-orm";
import { afterAll, expect, test } from "vitest";
import { jobs } from "../../schema/stages.ts";
import { createTestStore } from "../../testing/index.ts";
import { labAuthor } from "../accounts/authors.ts";
import { getModel, saveModel } from "../agents/models.ts";
import { deleteExperiment } from "../runs/deletion.ts";
import { endExperiment, resumeExperiment } from "../runs/experiments.ts";
import { submitExperiment } from "../runs/submission.ts";
import { claimJob, endJob, listJobStates, reportJobProgress } from "./jobs.ts";
import { listJobLots } from "./queue-views.ts";
import { listStageActivity } from "./stage-views.ts";
import { dropStage, finishStage, openJobs, requestStage } from "./stages.ts";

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
  const [{ id }] = await listJobStates(db, key);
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

test("a deleted run's job and merge cannot end those of the same stage asked for again", async () => {
  const deleted = await runWithJob();
  await claimJob(db, deleted.id, "a");
  await endExperiment(db, deleted.experimentId, { status: "cancelled" });
  await deleteExperiment(db, deleted.experimentId);
  const again = await runWithJob(deleted.key);

  await endJob(db, deleted.id, { status: "succeeded", output: {} });
  expect(await again.job()).toMatchObject({ status: "queued", output: null });
  expect(await finishStage(db, deleted.key, { short: true }, deleted.experimentId)).toBeNull();
});

test("a stage's time is that of all its attempts, and none after its worker's last word", async () => {
  const { experimentId, id } = await runWithJob();
  const attempt = async (from, to) => {
    await claimJob(db, id, "a");
    const [startedAt, heldAt] = [from, to].map((second) => sql`to_timestamp(${second})`);
    await db.update(jobs).set({ startedAt, heldAt }).where(eq(jobs.id, id));
  };
  await attempt(100, 110);
  await attempt(500, 505);
  const [{ spans }] = await listStageActivity(db, [experimentId]);
  expect(spans).toEqual([
    [100, 110],
    [500, 505],
  ]);
});

test("a run does not seem to wait for jobs of 0.1.0 until its recipe asks for them again", async () => {
  const { experimentId, key } = await runWithJob();
  const lots = async () => (await listJobLots(db)).filter(({ stageKey }) => stageKey === key);
  expect(await lots()).toEqual([]);
  const stage = { experimentId, key, position: 0, scope: "", title: "", operation: "play" };
  await requestStage(db, { ...stage, input: {}, fingerprint: { run: experimentId } });
  expect(await lots()).toMatchObject([{ count: 1 }]);
});

test("a model whose stage was dropped belongs to the first stage that makes it again", async () => {
  const exposure = { tasks: [], splits: [] };
  const saveIn = ({ key: stageKey }) =>
    saveModel(
      db,
      { role: "planner", backend: "compact", ...compactTraits, exposure, stageKey },
      "request",
    );
  const [dropped, second, third] = [await runWithJob(), await runWithJob(), await runWithJob()];
  const id = await saveIn(dropped);
  await dropStage(db, dropped.experimentId, dropped.key);
  await saveIn(second);
  await saveIn(third);
  expect(await getModel(db, id)).toMatchObject({ stageKey: second.key });
});
