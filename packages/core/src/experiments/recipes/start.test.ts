import { describe, expect, it } from "vitest";
import { defaultPrompt, promptedTraits } from "../../llm/index.ts";
import { parseExperiment } from "./recipes.ts";

const qwen = { base: "Qwen/Qwen3-VL-2B-Instruct" };
const endpoint = (role) => [
  `hosted-${role}`,
  {
    id: `id-${role}`,
    role,
    ...promptedTraits(defaultPrompt(role, { screenshot: "plain" }), "none"),
  },
];

function datasetWith(stepsWithImage, stepsWithElements) {
  const counts = { episodes: 50, steps: 100, stepsWithImage, stepsWithElements, tags: {} };
  const splits = ["train", "validation", "test"];
  const each = (value) => Object.fromEntries(splits.map((split) => [split, value]));
  return {
    id: "d",
    protocol: "tandem",
    tasks: [],
    manifest: { splits: each([]) },
    statistics: each(counts),
  };
}

const names = {
  agents: new Map(),
  suites: new Map(),
  models: new Map([endpoint("planner"), endpoint("grounder")]),
  datasets: new Map([
    ["both", datasetWith(100, 100)],
    ["elements", datasetWith(3, 100)],
    ["pixels", datasetWith(100, 0)],
  ]),
};
const configure = (settings) => parseExperiment({ recipe: "co-epg", dataset: "both", ...settings });
const both = { planner: qwen, grounder: qwen };

describe("what a role starts from", () => {
  it.each([
    [{ start: both, dataset: "elements" }, "3 of the 100 steps"],
    [{ start: { planner: qwen }, dataset: "pixels", recipe: "fine-tune" }, "read elements"],
    [{ start: both, dataset: "pixels" }, "read elements"],
    [{ start: { planner: { model: "hosted-planner" } } }, "endpoint, which cannot be trained"],
    [{ start: { planner: { model: "hosted-grounder" } } }, "needs a planner"],
    [{ pools: { verifiers: ["describer:own-text"] } }, "needs a grounder"],
    [{ start: { planner: { ...qwen, model: "hosted-planner" } } }, "not both"],
    [{ start: { planner: { dialect: "gemini" } } }, "only beside start.planner.base"],
    [{ start: { planner: { ...qwen, template: "Go on" } } }, "must hold {{instruction}}"],
    [{ start: { planner: { base: "./folder" } } }, "absolute path"],
    [{ start: both, learningRate: 1e-5 }, "Set lora.learningRate"],
    [{ start: both, lora: { gpus: 3 } }, "multiple of lora.gpus"],
    [{ recipe: "train-critic", plannerSteps: 0 }, "needs start.planner"],
    [
      {
        recipe: "train-critic",
        endToEnd: true,
        plannerSteps: 0,
        start: { planner: { model: "hosted-planner" } },
      },
      "needs a grounder",
    ],
  ])("refuses %j", (settings, cause) => {
    expect(() => configure(settings).check(names)).toThrow(cause);
  });

  it("gives each model its backend's learning rate, and takes endpoints as pools and reward", async () => {
    const experiment = configure({
      start: { planner: qwen },
      pools: { planners: ["hosted-planner"], verifiers: ["hosted-grounder", "matcher:literal"] },
      reward: { fixed: ["hosted-grounder"] },
    });
    experiment.check(names);
    const asked = {};
    const stage = (output) => async (title, input) => {
      asked[title] = input;
      return output(input);
    };
    const never = () => new Promise(() => undefined);
    await new Promise((reached) => {
      const lab = {
        ...{ log() {}, plot() {}, predict: never },
        initialise: stage(({ role }) => ({ model: role })),
        verifyPlans: stage(() => ({ plans: [], counts: { distinct: 1 } })),
        fineTune: stage(({ model }) => ({ model: `tuned ${model}`, warnings: [] })),
        reinforce: stage(() => never(reached())),
      };
      experiment.run(lab, names);
    });
    expect(asked).toMatchObject({
      "Create the planner": { source: { prompt: { dialect: undefined, screenshot: "plain" } } },
      "Round 0: write and verify plans": {
        planners: ["id-planner"],
        verifiers: ["id-grounder", "matcher:literal"],
      },
      "Round 1: fine-tune the planner": { learningRate: 1e-4 },
      "Round 1: fine-tune the grounder": { learningRate: 0.003 },
      "Round 1: GRPO": {
        learningRate: 1e-5,
        grounders: [{ model: "id-grounder" }, { model: "tuned grounder" }],
      },
    });
  });
});
