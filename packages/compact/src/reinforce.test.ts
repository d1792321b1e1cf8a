import { mean } from "@tandem/core/common";
import { beforeAll, describe, expect, it } from "vitest";
import { fineTune } from "./fine-tune.ts";
import { LoadedModel } from "./inference.ts";
import { createModel, toOnnx } from "./model.ts";
import { CompactPlanner } from "./planner.ts";
import { reinforce } from "./reinforce.ts";
import { shopSteps } from "./testing/shop.ts";

const settings = {
  steps: 30,
  passes: 2,
  batchSize: 8,
  groupSize: 7,
  learningRate: 0.005,
  temperature: 1,
  clip: 0.2,
  kl: 0.01,
  seed: 0,
};
const counts = ({ description }) => /^the \d/.test(description);
const rewarding = (rewardOf) => async (proposals) =>
  proposals.map(({ plans }) =>
    plans.map((plan) => ({ plan, passesGate: true, votes: [], reward: rewardOf(plan) })),
  );

async function shareThatCounts(model) {
  const planner = new CompactPlanner(await LoadedModel.load(toOnnx(model)));
  const observations = shopSteps(40, 1).map(({ observation }) => observation);
  const plans = await planner.plan(observations, {
    count: 10,
    sampling: { temperature: 1, seed: "test" },
  });
  return mean(plans.flat().map((plan) => Number(counts(plan))));
}

describe("GRPO on the compact planner", () => {
  let start;
  beforeAll(async () => {
    const untrained = createModel("planner", { width: 32, layers: 1, heads: 2 }, 0);
    const training = {
      steps: 60,
      batchSize: 8,
      learningRate: 0.01,
      labelSmoothing: 0.2,
      seed: 0,
      onStep: async () => {},
    };
    start = (await fineTune(untrained, shopSteps(80), training)).model;
  });
  async function run(changes) {
    const batches = [];
    const judge = rewarding((plan) => Number(counts(plan)));
    const { model } = await reinforce(start, shopSteps(80), {
      ...settings,
      judge,
      onBatch: async (batch) => void batches.push(batch),
      ...changes,
    });
    return { model, batches };
  }

  it("makes a rewarded wording likely that fine-tuning never taught, with some ratios clipped", async () => {
    const { model, batches } = await run({});
    expect(await shareThatCounts(start)).toBeLessThan(0.15);
    expect(await shareThatCounts(model)).toBeGreaterThan(0.7);
    expect(batches.map(({ step }) => step).slice(-2)).toEqual([28, 30]);
    expect(Math.max(...batches.map(({ clipped }) => clipped))).toBeGreaterThan(0);
  });

  it("stays nearer its start under a heavy KL term", async () => {
    const [free, held] = [await run({}), await run({ kl: 5 })];
    expect(await shareThatCounts(held.model)).toBeLessThan(
      (await shareThatCounts(free.model)) - 0.3,
    );
  });

  it("learns nothing from flat groups", async () => {
    const { model } = await run({ judge: rewarding(() => 0.35), kl: 0 });
    expect(await shareThatCounts(model)).toBeCloseTo(await shareThatCounts(start), 1);
  });
});
