import sharp from "sharp";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { listen } from "../../apps/web/src/server/testing/listen.ts";
import { mean } from "../../packages/core/src/common/collections.ts";
import { ownSuiteSchema } from "../../packages/core/src/environments/index.ts";
import { readDocument } from "../../packages/datasets/src/files/document.ts";
import { addSite, addSuite } from "../../packages/db/src/index.ts";
import { findAgent } from "../../packages/db/src/queries/agents/agents.ts";
import { getModel } from "../../packages/db/src/queries/agents/models.ts";
import { startImport } from "../recipes/testing/datasets.ts";
import { lora, openLab, tiny } from "./testing/lab.ts";

let lab;
beforeAll(async () => {
  lab = await openLab();
});
afterAll(() => lab.close());

const asked = (template) => ({ ...tiny, system: "", template });
const planner = asked("{{instruction}}");
const grounder = asked("Find {{description}}");
const critic = asked("{{instruction}} {{action}}");

const succeeded = { status: "succeeded", error: null };
const fall = (points) => mean(points.slice(-5).map(({ y }) => y)) / points[0].y;

it("runs examples/vlm-learns.yaml on the tiny model, which then needs the right screenshot", async () => {
  // Random weights need an easier task than pretrained ones.
  const example = await readDocument("examples/vlm-learns.yaml");
  const run = await lab.run({
    ...example,
    dataset: "signs",
    start: { planner },
    lora: { ...lora, maxTokens: 48 },
    steps: 150,
    batchSize: 2,
    grpo: { steps: 2, passes: 1, groupSize: 8 },
  });
  expect(run).toMatchObject({ ...succeeded, agent: "vlm-learns" });
  expect(run.metrics).toMatchObject({ stepSuccess: { value: 1, n: 4 }, gain: { value: 1 } });
  expect(run.metrics.gainOverShuffledScreens.value).toBeGreaterThanOrEqual(0.5);
  const rewards = await lab.curve(run.id, "GRPO reward", "mean reward");
  expect(mean(rewards.map(({ y }) => y))).toBeGreaterThan(0.2);
});

it("raises the tiny model's reward in a browser, under the recipe reinforce", async () => {
  // It learns to press either half of a blank page, and only the right half is rewarded.
  const [width, height] = [1280, 720];
  const steps = ["train", "train", "test"].map((split, number) => ({
    ...{ episode: String(number), index: 0, split, instruction: "Obey the light." },
    screen: { width, height, image: "blank.png" },
    action: { type: "click", point: [320 + 640 * (number % 2), 360] },
  }));
  const create = { width, height, channels: 3, background: "white" };
  const files = {
    "steps.jsonl": steps.map((step) => `${JSON.stringify(step)}\n`).join(""),
    "blank.png": await sharp({ create }).png().toBuffer(),
  };
  await lab.ending(await startImport(lab, "halves", files));
  const small = { ...lora, maxPixels: 4096, grpoLearningRate: 0.001 };
  const start = { start: { planner }, endToEnd: true, lora: small, steps: 100, batchSize: 2 };
  expect(
    await lab.run({ name: "undecided", recipe: "fine-tune", dataset: "halves", ...start }),
  ).toMatchObject(succeeded);

  const page = `<div style="position: fixed; inset: 0 0 0 50%" onclick="this.innerText = 'Gone'"></div>`;
  const site = await listen((_, response) =>
    response.setHeader("content-type", "text/html").end(page),
  );
  onTestFinished(() => site.close());
  await addSite(lab.store, {
    name: "light",
    origins: [site.url],
    disposable: true,
    signInUrl: null,
  });
  const tasks = [
    { name: "go", start: "/", instruction: "Obey the light.", check: { textVisible: "Gone" } },
  ];
  const suite = ownSuiteSchema.parse({ name: "light", site: "light", maxSteps: 1, tasks });
  await addSuite(lab.store.db, suite, "test");

  const run = await lab.run({
    ...{ recipe: "reinforce", agent: "undecided", suite: "light", lora: small },
    ...{ iterations: 2, groups: 3, batchSize: 4, validation: { episodes: 0 } },
  });
  expect(run).toMatchObject({ ...succeeded, metrics: { successRate: { value: 1 } } });
  const [first, second] = await lab.rows(
    `select y from curve_points where owner = '${run.id}' and series = 'mean over tasks' order by x`,
  );
  expect(first.y).toBeLessThan(0.7);
  expect(second.y).toBeGreaterThan(first.y + 0.2);
});

describe("Co-EPG", () => {
  const round = {
    name: "one-round",
    recipe: "co-epg",
    firstPools: "text",
    baseline: "first",
    dataset: "signs",
    start: { planner, grounder },
    lora,
    rounds: 1,
    plannerSteps: 50,
    grounderSteps: 10,
    batchSize: 2,
    samples: 1,
    grpo: { steps: 4, passes: 1, groupSize: 8, failIfFlat: true },
  };

  it("runs a whole round", async () => {
    const run = await lab.run(round);
    expect(run).toMatchObject({ ...succeeded, agent: "one-round" });
    expect(run.metrics.gain.n).toBeGreaterThan(0);
    expect(fall(await lab.curve(run.id, "Training loss", "planner"))).toBeLessThan(0.3);
    expect(await lab.curve(run.id, "GRPO reward", "mean reward")).toHaveLength(4);

    const { spec } = await findAgent(lab.store.db, "one-round");
    const last = await getModel(lab.store.db, spec.planner);
    const imitator = await getModel(lab.store.db, last.parentId);
    expect(last).toMatchObject({ backend: "vlm", device: "cpu", needs: { image: true } });
    expect(last.weights).not.toBe(imitator.weights);
    const [{ stages }] = await lab.rows(
      `select count(*)::int as stages from experiment_stages where experiment_id = '${run.id}'`,
    );
    expect(stages).toBe(run.stageCount);
  });

  it("fails if every group is flat", async () => {
    const run = await lab.run({ ...round, grpo: { ...round.grpo, steps: 1 }, temperature: 5 });
    expect(run).toMatchObject({ status: "failed", error: expect.stringContaining("was flat") });
  });

  it("fails on an empty plan set", async () => {
    const [{ id }] = await lab.rows(
      "select id from models where role = 'planner' and weights is null order by created_at desc",
    );
    const run = await lab.run({ ...round, pools: { planners: [id] } });
    expect(run).toMatchObject({ status: "failed", error: expect.stringContaining("was verified") });
  });
});

describe("the critics' recipes", () => {
  const settings = {
    dataset: "signs",
    start: { planner, grounder, critic },
    lora,
    demonstrations: 0,
    batchSize: 2,
    plannerSteps: 120,
    grounderSteps: 120,
    criticSteps: 30,
  };

  it("train-critic trains all three roles, and the agent then acts by the pixels", async () => {
    const run = await lab.run({
      ...settings,
      name: "guided",
      recipe: "train-critic",
      reinforceSteps: 2,
    });
    expect(run).toMatchObject(succeeded);
    expect(fall(await lab.curve(run.id, "Training loss", "critic"))).toBeLessThan(0.5);
    expect(await lab.curve(run.id, "Critic reward", "mean reward")).toHaveLength(2);

    // The screens differ only in colour, and the untrained model writes no plan at all.
    expect(run.metrics.stepSuccess).toMatchObject({ value: 1, n: 4 });
  });

  it("reflux trains planner and critic further from their adapters", async () => {
    const run = await lab.run({
      ...settings,
      name: "reflux",
      recipe: "reflux",
      rounds: 1,
      reinforceSteps: 0,
    });
    expect(run).toMatchObject(succeeded);
    expect(await lab.logOf(run.id)).toMatch(/Round 1's critic is (not )?promoted/);
    const [first, second] = (await lab.curve(run.id, "Training loss", "planner"))
      .slice(0, 2)
      .map(({ y }) => y)
      .sort((a, b) => b - a);
    expect(second).toBeLessThan(first / 10);
  });
});
