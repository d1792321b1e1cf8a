import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { type RunningCommand, startTandem } from "../testing/command.ts";
import { stillRunning } from "../testing/processes.ts";
import { BreakableLab, STALL_SECONDS } from "./testing/lab.ts";
import { addAgent, HELD_FROM } from "./testing/model.ts";
import {
  ending,
  evaluationOf,
  figuresOf,
  jobsOf,
  startMidRun,
  submit,
  warningsOf,
} from "./testing/runs.ts";
import { mountSmallDisk } from "./testing/small-disk.ts";

const STEPS = 12;

// The cases share one lab, and each leaves it in working order for the next.
const lab = await BreakableLab.inNewHome();
let steady: Awaited<ReturnType<typeof addAgent>>;
let undisturbed: Awaited<ReturnType<typeof figuresOf>>;

beforeAll(async () => {
  await lab.start();
  steady = await addAgent(lab);
  undisturbed = await figuresOf(lab, await submit(lab, evaluationOf(steady.name)));
});
afterAll(() => Promise.all([lab.remove(), steady?.close()]));

async function expectUnharmed(id: string, { attempts }: { attempts: number }): Promise<void> {
  expect(await figuresOf(lab, id)).toEqual(undisturbed);
  expect(await jobsOf(lab, id)).toMatchObject([{ status: "succeeded", attempts }]);
}

/** The same as `startMidRun`, through `tandem run`. */
async function followMidRun() {
  let command: RunningCommand;
  const run = await startMidRun(lab, async (_, document) => {
    const file = join(lab.home, "experiment.json");
    await writeFile(file, JSON.stringify(document));
    command = startTandem(["run", file, "--json"], { env: lab.env });
    onTestFinished(() => void command.process.kill());
    return (await command.printed(/\/experiments\/(\S+)\n/))[1];
  });
  async function expectFollowedToTheEnd(): Promise<void> {
    const { status, stdout, stderr } = await command.ended;
    expect(status, stderr).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({ id: run.id, metrics: undisturbed.metrics });
  }
  return { ...run, command, expectFollowedToTheEnd };
}

test("the undisturbed run has successes, failures and totals to compare with", () => {
  expect(undisturbed).toMatchObject({
    status: "succeeded",
    metrics: { successRate: { n: 6 } },
    stepsInMeanTime: [STEPS],
    timedSteps: STEPS,
    spending: { calls: STEPS, promptTokens: 100 * STEPS, cost: STEPS, published: [STEPS] },
  });
  expect(new Set(undisturbed.episodes.map(({ reward }) => reward))).toEqual(new Set([1, -1]));
});

// Early, while the lab has one runner: an idle one that was stopped too would hang the next attempt.
test("a slow job leaves health green; a hung one turns it red, and is tried again", async () => {
  const run = await startMidRun(lab);
  for (let second = 0; second < 2 * STALL_SECONDS; second++) {
    expect(await lab.health()).toEqual({ status: 200 });
    await sleep(1_000);
  }
  const victims = lab.signal("runner", "SIGSTOP");
  run.release();
  const message = expect.stringContaining("make no progress");
  await expect.poll(() => lab.health()).toEqual({ status: 503, message });
  expect((await lab.api("/queue")).runs).toMatchObject([{ waitingBecause: message }]);

  await expectUnharmed(run.id, { attempts: 2 });
  expect(await warningsOf(lab, run.id)).toEqual([expect.stringContaining("no progress for 30 s")]);
  await expect.poll(() => stillRunning(victims)).toEqual([]);
  await expect.poll(() => lab.health()).toEqual({ status: 200 });
});

describe("SIGKILL in mid-episode", () => {
  test.each([
    ["browser", /tried again/],
    ["runner", /process died \(SIGKILL\)/],
    ["worker", /worker was lost/],
  ] as const)("of the %s costs an attempt, and nothing else", async (part, warning) => {
    const run = await startMidRun(lab);
    const victims = lab.signal(part, "SIGKILL");
    await expect.poll(() => stillRunning(victims)).toEqual([]);
    run.release();

    await expectUnharmed(run.id, { attempts: 2 });
    expect(await warningsOf(lab, run.id)).toEqual([expect.stringMatching(warning)]);
    // Only the call that was under way may be made again.
    expect(run.requests.length).toBe(part === "browser" ? STEPS : STEPS + 1);
  });

  test("of the web app does not end `tandem run`", async () => {
    const run = await followMidRun();
    lab.signal("web app", "SIGKILL");
    await run.command.printed(/Trying again/);
    run.release();
    await run.expectFollowedToTheEnd();
    await expectUnharmed(run.id, { attempts: 1 });
  });

  test("of PostgreSQL costs no attempt, and takes no other part with it", async () => {
    const run = await startMidRun(lab);
    const [job] = await jobsOf(lab, run.id);
    const others = [lab.find("worker"), lab.find("runner"), lab.find("web app")];
    // Held still, the launcher cannot start it again before the job has met the outage.
    process.kill(lab.pid, "SIGSTOP");
    try {
      const victims = lab.signal("PostgreSQL", "SIGKILL");
      await expect.poll(() => stillRunning(victims)).toEqual([]);
      run.release();
      await expect.poll(() => lab.workerLog()).toMatch(new RegExp(`${job.id}.*A job failed`));
      expect(await lab.health()).toEqual({ status: 503, message: "The database does not answer." });
    } finally {
      process.kill(lab.pid, "SIGCONT");
    }
    await expectUnharmed(run.id, { attempts: 1 });
    expect(stillRunning(others)).toHaveLength(3);
  });

  test("of the whole lab changes neither an evaluation nor a training's weights", async () => {
    const lessons = { name: "lessons", recipe: "teach", agent: steady.name, suite: "miniwob" };
    const taught = { ...lessons, tasks: ["enter-text"], episodes: 6, validationEpisodes: 0 };
    expect(await ending(lab, await submit(lab, taught))).toMatchObject({ status: "succeeded" });
    // A limit above the dataset's size changes nothing but the stage's key, so both runs train.
    const train = (limit: number): Promise<string> =>
      submit(lab, {
        ...{ recipe: "fine-tune", dataset: "lessons", endToEnd: true, limit },
        ...{ steps: 600, batchSize: 4, network: { width: 16, layers: 1 } },
      });
    const trainingOf = async (id: string) => {
      const [training] = await lab.rows(
        `select attempts, jobs.output->>'model' as model,
           array(select y from curve_points where owner = stage_key order by x) as losses
         from jobs join experiment_stages using (stage_key) join stages on key = stage_key
         where experiment_id = $1 and operation = 'fineTune'`,
        id,
      );
      const [model] = await lab.rows("select weights from models where id = $1", training?.model);
      return { attempts: training?.attempts, losses: training?.losses ?? [], ...model };
    };
    const calm = await train(1000);
    await ending(lab, calm);
    const expected = await trainingOf(calm);
    expect(expected).toMatchObject({ attempts: 1, weights: expect.any(String) });

    const run = await followMidRun();
    const cut = await train(1001);
    await expect.poll(async () => (await trainingOf(cut)).losses, { interval: 20 }).not.toEqual([]);
    await lab.killAll();
    await expect.poll(() => lab.survivors()).toEqual([]);
    run.release();
    await lab.start();

    await run.expectFollowedToTheEnd();
    await expectUnharmed(run.id, { attempts: 2 });
    expect(await ending(lab, cut)).toMatchObject({ status: "succeeded" });
    expect(await trainingOf(cut)).toEqual({ ...expected, attempts: 2 });
  });
});

test("a full disk stops the run with its cause, and it can be resumed", async ({ skip }) => {
  const folder = join(lab.home, "blobs");
  const disk = mountSmallDisk(folder);
  skip(!disk, "Mounting a tmpfs takes root on Linux.");
  const run = await startMidRun(lab);
  await disk.fill();
  run.release();
  expect(await ending(lab, run.id)).toMatchObject({
    status: "failed",
    error: expect.stringContaining(`${folder} is full (ENOSPC). Free some space, then resume.`),
  });

  await disk.free();
  await lab.api(`/experiments/${run.id}/resume`, {});
  await expectUnharmed(run.id, { attempts: 1 });
  expect(run.requests).toHaveLength(STEPS);
});

test("a job that two workers run at once stores each episode once, and counts every call", async () => {
  const run = await startMidRun(lab);
  // Its runner plays on, while the second worker takes the job for abandoned.
  lab.signal("worker", "SIGSTOP");
  const second = startTandem(["worker"], { env: lab.env });
  try {
    await expect.poll(() => run.requests.length).toBe(HELD_FROM + 1);
    expect(run.requests.at(-1)).toEqual(run.requests.at(-2));
    run.release();
    await ending(lab, run.id);
  } finally {
    lab.signal("worker", "SIGCONT");
    lab.processes(second.process.pid);
    second.process.kill("SIGINT");
    await second.ended;
  }
  const [job] = await jobsOf(lab, run.id);
  await expect.poll(() => lab.workerLog()).toMatch(new RegExp(`${job.id}.*Job ended`));

  const calls = run.requests.length;
  const spending = expect.objectContaining({ calls, promptTokens: 100 * calls, cost: calls });
  expect(await figuresOf(lab, run.id)).toEqual({ ...undisturbed, spending });
  expect(await jobsOf(lab, run.id)).toMatchObject([{ status: "succeeded", attempts: 2 }]);
});

test("a job that always kills its worker fails, and the job beside it does not", async () => {
  const bystander = await startMidRun(lab);
  let isDeadly = true;
  const killer = await addAgent(lab, async (nth) => {
    if (!isDeadly) return;
    // The first two times it waits for the bystander, which is then down to its last attempt.
    if (nth <= 2) while (bystander.requests.length < HELD_FROM + nth - 1) await sleep(50);
    const victims = lab.signal("worker", "SIGKILL");
    while (stillRunning(victims).length > 0) await sleep(50);
    if (nth === 2) bystander.release();
  });
  onTestFinished(() => killer.close());
  const id = await submit(lab, evaluationOf(killer.name));
  for (const deaths of [1, 2, 3]) await expect.poll(() => killer.requests.length).toBe(deaths);

  expect(await ending(lab, id)).toMatchObject({
    status: "failed",
    error: expect.stringContaining("its worker died during the last of its 3 attempts"),
  });
  expect(killer.requests).toHaveLength(3);
  await expectUnharmed(bystander.id, { attempts: 3 });

  isDeadly = false;
  await lab.api(`/experiments/${id}/resume`, {});
  await expectUnharmed(id, { attempts: 1 });
});

test("after all that, Ctrl-C leaves no process", async () => {
  expect(await lab.stop()).toBe(0);
  await expect.poll(() => lab.survivors()).toEqual([]);
});
