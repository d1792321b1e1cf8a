import { decide } from "@tandem/core/agents";
import { mean } from "@tandem/core/common";
import { judgeStep } from "@tandem/core/scoring";
import { beforeAll, describe, expect, it } from "vitest";
import { fineTune } from "./fine-tune.ts";
import { CompactGrounder } from "./grounder.ts";
import { LoadedModel } from "./inference.ts";
import { createModel, fromOnnx, toOnnx } from "./model.ts";
import { CompactPlanner } from "./planner.ts";
import { shopSteps } from "./testing/shop.ts";

const network = { width: 32, layers: 2, heads: 2 };
const settings = {
  steps: 80,
  batchSize: 16,
  learningRate: 0.005,
  seed: 0,
  onStep: async () => {},
};

async function agentOf(planner, grounder) {
  return {
    planner: new CompactPlanner(await LoadedModel.load(toOnnx(planner))),
    grounder: new CompactGrounder(await LoadedModel.load(toOnnx(grounder))),
  };
}

async function successOn(agent, data) {
  const decisions = await decide(agent, data);
  return mean(
    data.map(({ step }, index) =>
      Number(judgeStep("tandem", step, decisions[index].action).correct),
    ),
  );
}

describe("fine-tuning compact models", () => {
  const start = {
    planner: createModel("planner", network, 0),
    grounder: createModel("grounder", network, 0),
  };
  const trained = {};
  beforeAll(async () => {
    trained.planner = await fineTune(start.planner, shopSteps(150), settings);
    trained.grounder = await fineTune(start.grounder, shopSteps(150), settings);
  });

  it("teaches an agent steps whose words it has never seen", async () => {
    const unseen = shopSteps(100, 1);
    expect(await successOn(await agentOf(start.planner, start.grounder), unseen)).toBeLessThan(0.4);
    expect(
      await successOn(await agentOf(trained.planner.model, trained.grounder.model), unseen),
    ).toBeGreaterThan(0.95);
  });

  it("changes every weight of the copy, and none of the start", () => {
    expect(start.planner).toEqual(createModel("planner", network, 0));
    for (const [name, { data }] of start.planner.weights) {
      expect(
        trained.planner.model.weights.get(name).data.subarray(0, data.length),
        name,
      ).not.toEqual(data);
    }
  });

  it("keeps one-off words out of the vocabulary, and says which device it used", () => {
    const words = trained.planner.model.card.vocabulary.filter((name) => name.startsWith("word:"));
    expect(words.sort()).toEqual(["word:fill", "word:now", "word:press", "word:with"]);
    expect(["cpu", "cuda"]).toContain(trained.planner.device);
  });

  it("survives the trip through its ONNX file", () => {
    expect(fromOnnx(toOnnx(trained.planner.model))).toEqual(trained.planner.model);
  });

  it("learns an action without a target once the data shows it", async () => {
    const scrolls = shopSteps(30, 2).map(({ step, observation }) => ({
      step: { ...step, action: { type: "scroll", direction: "down" }, target: undefined },
      observation: { ...observation, instruction: "Look further down" },
    }));
    const { model } = await fineTune(trained.planner.model, [...shopSteps(60), ...scrolls], {
      ...settings,
      steps: 40,
    });
    expect(await successOn(await agentOf(model, trained.grounder.model), scrolls)).toBe(1);
  });

  it("answers on a screen of a thousand elements, and on an empty one", async () => {
    const agent = await agentOf(trained.planner.model, trained.grounder.model);
    const elements = Array.from({ length: 1000 }, (_, index) => ({
      id: `e${index}`,
      role: "button",
      text: `item${index}`,
      states: ["clickable"],
      box: [0, 20 * index, 90, 20 * index + 18],
    }));
    const ask = (screen) => ({
      observation: { instruction: "Press item777 now", history: [], screen },
    });
    const [full, empty] = await decide(agent, [
      ask({ width: 200, height: 200, elements }),
      ask({}),
    ]);
    expect(full.action).toMatchObject({ type: "click", element: "e777" });
    expect(empty.action).toBeUndefined();
  });

  it("counts the steps that it cannot use, and refuses data that has no others", async () => {
    const blind = shopSteps(5, 3).map(({ step, observation }) => ({
      step: { ...step, screen: {} },
      observation: { ...observation, screen: {} },
    }));
    const quick = { ...settings, steps: 1 };
    const { warnings } = await fineTune(start.planner, [...shopSteps(10), ...blind], quick);
    expect(warnings).toEqual([expect.stringContaining("5 of 15 steps were left out")]);
    await expect(fineTune(start.planner, blind, quick)).rejects.toThrow(
      "none of its 5 steps can teach",
    );
  });
});
