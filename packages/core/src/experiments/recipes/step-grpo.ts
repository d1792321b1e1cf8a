import { z } from "zod";
import type { AgentSpec } from "../../agents/index.ts";
import { pairedDifference, rateOf } from "../../scoring/index.ts";
import type { Lab } from "../lab.ts";
import { type Measurement, measure, publishMeasurement } from "./evaluate-offline.ts";
import { grpoSetting, reinforce, temperatureSetting } from "./grpo.ts";
import { defineRecipe } from "./recipe.ts";
import { findReferenceSteps, outlineReferenceSteps, referenceSources } from "./reference-steps.ts";
import {
  batchSizeSetting,
  learningRateSetting,
  networkSetting,
  seedSetting,
  whole,
} from "./settings.ts";
import {
  agentOf,
  checkTrainable,
  create,
  plannerStartSetting,
  startOf,
  startReferences,
} from "./start.ts";
import { checkStudy, splitForTraining, studySettings } from "./study.ts";
import { tableByTask } from "./table-by-task.ts";
import { train } from "./training.ts";
import { loraSetting } from "./vlm-settings.ts";

const schema = z.strictObject({
  ...studySettings,
  start: plannerStartSetting,
  steps: whole(1, 1_000_000).default(300).describe("Gradient steps of fine-tuning."),
  batchSize: batchSizeSetting,
  learningRate: learningRateSetting,
  grpo: grpoSetting,
  temperature: temperatureSetting,
  network: networkSetting,
  lora: loraSetting,
  seed: seedSetting,
});

type Scores = Record<"untrained" | "fineTuned" | "reinforced" | "shuffled", Measurement>;

function reportScores(lab: Lab, scores: Scores): Promise<void> {
  const rows: [string, Measurement][] = [
    ["Untrained", scores.untrained],
    ["Fine-tuned", scores.fineTuned],
    ["After GRPO", scores.reinforced],
    ["After GRPO, on shuffled screens", scores.shuffled],
  ];
  return lab.report({
    kind: "table",
    title: "What each part is worth",
    note: "On shuffled screens the agent gets the right instruction and history, with another step's screen. What it still gets right, it does without looking.",
    rowHeading: "Agent",
    columns: [{ label: "Step success" }],
    rows: rows.map(([label, { score }]) => ({ label, cells: [rateOf(score.items)] })),
    chart: 0,
  });
}

export const stepGrpo = defineRecipe({
  summary: "Fine-tune one model that points by itself, then reward its right steps by GRPO.",
  settings: schema,
  references: (settings) => ({
    ...referenceSources(settings),
    models: startReferences(settings.start),
  }),
  check(settings, inputs) {
    const start = startOf("planner", settings, inputs.models, true);
    checkTrainable([start], settings);
    checkStudy(settings, inputs, [start]);
  },
  outline: ({ reference }, inputs) => ({
    steps: [
      outlineReferenceSteps(reference, inputs),
      "Fine-tune one model to imitate them.",
      "Train it on by GRPO: sample several actions for a step, and make the right ones likelier.",
      "Score it on the held-out steps after each part, and also on other steps' screens.",
    ],
    gainOver: "the model before training",
  }),
  async run(lab, settings, inputs) {
    const { steps, batchSize, seed } = settings;
    const dataset = inputs.dataset ?? (await findReferenceSteps(lab, settings.reference, inputs));
    const { data, heldOut } = splitForTraining(settings, dataset);
    const start = startOf("planner", settings, inputs.models, true);
    const agentWith = (planner: string): AgentSpec => agentOf([planner]);

    const base = await create(lab, start);
    const training = { data, batchSize, seed };
    const { learningRate } = start;
    // Each model is scored while the next one trains.
    const [imitator, untrained] = await Promise.all([
      train(lab, "Fine-tune", { ...training, model: base, steps, learningRate }),
      measure(lab, "the untrained model", agentWith(base), heldOut),
    ]);
    const [planner, fineTuned] = await Promise.all([
      reinforce(lab, "GRPO", settings, { ...training, start, model: imitator }),
      measure(lab, "the fine-tuned model", agentWith(imitator), heldOut),
    ]);
    const agent = await lab.registerAgent(lab.experimentName, agentWith(planner));
    const [reinforced, shuffled] = await Promise.all([
      measure(lab, agent.name, agent.spec, heldOut),
      measure(lab, `${agent.name} on shuffled screens`, agent.spec, heldOut, true),
    ]);
    await publishMeasurement(lab, agent, reinforced, heldOut);
    await reportScores(lab, { untrained, fineTuned, reinforced, shuffled });
    const { metrics, items } = reinforced.score;
    if (dataset.tasks.length > 0) {
      await lab.report(
        tableByTask(["On shuffled screens", shuffled.score], ["On its own", reinforced.score]),
      );
    }
    return {
      agent: agent.name,
      metrics: {
        ...metrics,
        gain: pairedDifference(items, untrained.score.items),
        gainFromGrpo: pairedDifference(items, fineTuned.score.items),
        gainOverShuffledScreens: pairedDifference(items, shuffled.score.items),
      },
      items,
    };
  },
});
