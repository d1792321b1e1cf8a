import { afterAll, beforeAll, expect, test } from "vitest";
import { startRedis } from "../testing/redis.ts";
import { BreakableLab } from "./testing/lab.ts";
import { addAgent } from "./testing/model.ts";
import { evaluationOf, figuresOf, jobsOf, startMidRun, submit } from "./testing/runs.ts";

const redis = await startRedis();
const lab = await BreakableLab.inNewHome();
let steady: Awaited<ReturnType<typeof addAgent>>;
let undisturbed: Awaited<ReturnType<typeof figuresOf>>;

beforeAll(async () => {
  await lab.start({ REDIS_URL: redis.url, TANDEM_RUNNERS: "1" });
  steady = await addAgent(lab);
  undisturbed = await figuresOf(lab, await submit(lab, evaluationOf(steady.name)));
  expect(undisturbed).toMatchObject({ status: "succeeded", metrics: { successRate: { n: 6 } } });
});
afterAll(async () => {
  await lab.remove();
  await Promise.all([redis.stop(), steady?.close()]);
});

async function expectUntouched(id: string): Promise<void> {
  expect(await figuresOf(lab, id)).toEqual(undisturbed);
  expect(await jobsOf(lab, id)).toMatchObject([{ attempts: 1 }]);
}

test("emptying Redis loses neither the running job nor the one that waits behind it", async () => {
  const running = await startMidRun(lab);
  const waiting = await submit(lab, evaluationOf(steady.name));
  await expect.poll(() => jobsOf(lab, waiting)).toMatchObject([{ status: "queued" }]);
  const heartbeat = async () => {
    const seenAt = () => lab.rows("select seen_at from workers");
    const before = await seenAt();
    await expect.poll(seenAt).not.toEqual(before);
  };
  await heartbeat();
  await redis.flush();
  // By then the worker has sent both runs again, while it still has their recipes in hand.
  await heartbeat();
  await heartbeat();

  running.release();
  await expectUntouched(running.id);
  await expectUntouched(waiting);
});

test("while Redis is down a run is accepted and health is red, and then it goes on", async () => {
  await redis.stop();
  const id = await submit(lab, evaluationOf(steady.name));
  const message = expect.stringContaining("the queue brings it to no worker");
  await expect.poll(() => lab.health()).toEqual({ status: 503, message });

  await redis.startAgain();
  await expectUntouched(id);
  await expect.poll(() => lab.health()).toEqual({ status: 200 });
});
