import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { mean } from "../../packages/core/src/common/collections.ts";
import { readDocument } from "../../packages/datasets/src/files/document.ts";
import { findAgent } from "../../packages/db/src/queries/agents/agents.ts";
import { getModel } from "../../packages/db/src/queries/agents/models.ts";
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

describe("examples/vlm-smoke.yaml, on the tiny model", () => {
  let smoke;
  beforeAll(async () => {
    // Random weights need an easier task than pretrained ones, and more steps.
    const example = await readDocument("examples/vlm-smoke.yaml");
    smoke = {
      ...example,
      dataset: "signs",
      start: { planner, grounder },
      lora,
      plannerSteps: 50,
      temperature: 0.9,
      grpo: { ...example.grpo, steps: 4, groupSize: 8 },
    };
  });

  it("runs a whole round", async () => {
    const run = await lab.run(smoke);
    expect(run).toMatchObject({ ...succeeded, agent: "vlm-smoke" });
    expect(run.metrics.gain.n).toBeGreaterThan(0);
    expect(fall(await lab.curve(run.id, "Training loss", "planner"))).toBeLessThan(0.3);
    expect(await lab.curve(run.id, "GRPO reward", "mean reward")).toHaveLength(4);

    const { spec } = await findAgent(lab.store.db, "vlm-smoke");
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
    const run = await lab.run({ ...smoke, grpo: { ...smoke.grpo, steps: 1 }, temperature: 5 });
    expect(run).toMatchObject({ status: "failed", error: expect.stringContaining("was flat") });
  });

  it("fails on an empty plan set", async () => {
    const [{ id }] = await lab.rows(
      "select id from models where role = 'planner' and weights is null",
    );
    const run = await lab.run({ ...smoke, pools: { planners: [id] } });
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
