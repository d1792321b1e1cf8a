import { createModel } from "@tandem/compact";
import { shownGroupSchema } from "@tandem/core/learning";
import { findAgent, getJson, getModel, saveModel } from "@tandem/db";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { compactContents } from "../../apps/worker/src/models/compact/trainer.ts";
import { eventually, openTestLab } from "./testing/lab.ts";
import "./testing/toy-kind.ts";

const runners = vi.hoisted(() => []);
vi.mock("node:child_process", async (importOriginal) => {
  const real = await importOriginal();
  const toyRunner = `${import.meta.dirname}/testing/toy-runner.ts`;
  const fork = (file, args, options) => {
    const withToy = args.map((path) => (path.endsWith("runner/main.ts") ? toyRunner : path));
    const child = real.fork(file, withToy, options);
    if (withToy.includes(toyRunner)) runners.push(child);
    return child;
  };
  return { ...real, fork };
});

/** A lab with the agent `novice`, which has seen too little of the toy shop. */
async function openLab() {
  const lab = await openTestLab({ TANDEM_RUNNERS: "1", TANDEM_CHROMIUM: "/no/browser" });
  const budget = { rounds: 1, stepsPerTask: 60, finalSteps: 3, grounderSteps: 0, synthetic: 0 };
  const small = { network: { width: 16, layers: 1 }, baseline: false };
  await lab.run({ name: "novice", recipe: "explore", suite: "toy", ...budget, ...small });
  return lab;
}

const experiment = {
  ...{ name: "practised", recipe: "reinforce", agent: "novice", suite: "toy" },
  ...{
    iterations: 5,
    groups: 16,
    temperature: 1,
    grpo: { learningRate: 0.01 },
    evaluateOn: "validation",
  },
  validation: { every: 5, episodes: 20 },
};

async function plannerOf({ store: { db } }) {
  return getModel(db, (await findAgent(db, "practised")).spec.planner);
}

let lab;
let run;
beforeAll(async () => {
  lab = await openLab();
  run = await lab.run(experiment);
});
afterAll(() => lab.close());

test("an agent's reward rises, on training seeds alone, and it gains over its start", async () => {
  expect(run).toMatchObject({ status: "succeeded", error: null, agent: "practised" });
  const rewards = await lab.rows(
    "select y from curve_points where chart = 'Episode reward' and series = 'mean over tasks' order by x",
  );
  expect(rewards.at(-1).y).toBeGreaterThan(rewards[0].y + 0.1);
  expect(run.metrics.gain).toMatchObject({ n: 10 });
  expect(run.metrics.gain.value).toBeGreaterThan(0.3);

  const reports = await lab.rows("select content from reports");
  const seeds = reports.flatMap(({ content }) => content.groups.map(({ seed }) => seed));
  expect(seeds).toHaveLength(5 * 16);
  expect(Math.max(...seeds)).toBeLessThan(900_000);
  expect(await plannerOf(lab)).toMatchObject({ exposure: { tasks: ["toy/shop"] } });
});

test("a run whose runner is killed, and whose worker restarts, ends with the same weights", async () => {
  const other = await openLab();
  try {
    const id = await other.submit(experiment);
    const updates = async () =>
      (
        await other.rows(
          "select from stages where operation = 'update' and finished_at is not null",
        )
      ).length;
    await eventually(async () => (await updates()) >= 2);
    runners.at(-1).kill("SIGKILL");
    await other.stopWorker();
    expect(await updates()).toBeLessThan(5);
    await other.startWorker();
    expect(await other.ending(id)).toMatchObject({ status: "succeeded" });
    expect((await plannerOf(other)).weights).toBe((await plannerOf(lab)).weights);
  } finally {
    await other.close();
  }
});

test("a critic scores each step, and flat groups then teach too", async () => {
  const { db, blobs } = lab.store;
  const model = await compactContents(
    blobs,
    createModel("critic", { width: 16, layers: 1, heads: 1 }, 0),
  );
  const critic = await saveModel(db, { ...model, exposure: { tasks: [], splits: [] } });
  const once = { name: "criticised", iterations: 1, groups: 2, validation: { episodes: 0 } };
  const { id, status } = await lab.run({ ...experiment, ...once, critic });
  expect(status).toBe("succeeded");

  const [{ content }] = await lab.rows(`select content from reports where experiment_id = '${id}'`);
  const { blob } = content.groups.find(({ flat }) => flat);
  const { trajectories } = await getJson(blobs, blob, shownGroupSchema);
  const steps = trajectories.flatMap((each) => each.steps);
  expect(steps.every(({ reward, critique }) => reward === critique.score)).toBe(true);
  expect(steps.some(({ advantage }) => advantage !== 0)).toBe(true);
  const [{ input }] = await lab.rows(
    "select input from stages where operation = 'update' order by created_at desc",
  );
  expect(input.groups).toContain(blob);
});

test.each([
  [{ agent: "reference" }, "agent: "],
  [{ critic: "nobody" }, "nobody"],
  [{ tasks: ["shoe"] }, "tasks: "],
])("%o is refused", async (changes, message) => {
  await expect(lab.submit({ ...experiment, ...changes })).rejects.toThrow(message);
});
