import { InputError } from "../../common/index.ts";
import { type Dataset, splitsOf } from "../../lab/index.ts";
import { pairedDifference } from "../../scoring/index.ts";
import { refuseTestSplit, requireElements, viewOf } from "../dataset-view.ts";
import { offlineProtocolOf, publishMeasurement } from "../evaluate-offline.ts";
import { defineRecipe } from "../recipe.ts";
import { findReferenceSteps, referenceStages, referenceTasks } from "../reference-steps.ts";
import { untrainedAgent } from "../training.ts";
import { controlStages, END_TO_END_STAGES, endToEnd, gainByTask, runControls } from "./controls.ts";
import { evolutionStages, evolve, type Study } from "./evolve.ts";
import { type CoEpgSettings, coEpgSchema } from "./settings.ts";

/** The steps to learn from, and those held out. Throws `InputError`. */
function divide(settings: CoEpgSettings, dataset: Dataset): Pick<Study, "data" | "heldOut"> {
  const training = viewOf(dataset, settings, "training");
  refuseTestSplit(training, settings.trainOnTest);
  requireElements(training);

  const others = splitsOf(dataset).filter((split) => split !== training.split);
  const split =
    settings.evaluateOn ?? ["test", "validation"].find((usual) => others.includes(usual));
  if (split === undefined || !others.includes(split)) {
    const advice =
      others.length > 0
        ? `Name one of: ${others.join(", ")}.`
        : "This dataset has none, and is too small to carve one.";
    throw InputError.at("evaluateOn", `needs a split that is not trained on. ${advice}`);
  }
  const heldOut = viewOf(dataset, { ...settings, split }, "testing");
  return {
    data: training.view,
    heldOut: { ...heldOut, protocol: offlineProtocolOf(dataset, settings.protocol) },
  };
}

function checkExploring({ reference, level, split = "train", evaluateOn }: CoEpgSettings): void {
  if (split !== "train") throw InputError.at("split", "explored steps are trained on as train.");
  referenceTasks(reference);
  if (level === "low")
    throw InputError.at("level", "explored steps have no instructions of their own. Use high.");
  if (evaluateOn !== undefined && evaluateOn !== "test" && evaluateOn !== "validation") {
    throw InputError.at("evaluateOn", "explored steps are held out as test or validation.");
  }
}

const POOL_NOTES = {
  text: "The first pools describe targets by their visible text alone.",
  rich: "The first pools describe targets in every way: by text, label, role, hint, row, neighbour and order.",
};

export const coEpg = defineRecipe({
  summary: "Co-EPG: a planner and a grounder improve each other, through verified plans and GRPO.",
  settings: coEpgSchema,
  references: ({ dataset }) => ({ dataset }),
  check(settings, { dataset }) {
    if (settings.endToEnd && settings.controls) {
      throw InputError.at(
        "controls",
        "the end-to-end model is itself a control. Turn one of the two off.",
      );
    }
    if (dataset) divide(settings, dataset);
    else checkExploring(settings);
  },
  stageCount(settings) {
    const method = settings.endToEnd
      ? END_TO_END_STAGES
      : evolutionStages(settings) + (settings.controls ? controlStages(settings) : 0);
    return 2 + (settings.dataset ? 0 : referenceStages(settings.reference)) + method;
  },
  async run(lab, settings, inputs) {
    const dataset = inputs.dataset ?? (await findReferenceSteps(lab, settings.reference));
    const study = {
      settings,
      ...divide(settings, dataset),
      untrained: await untrainedAgent(lab, settings.network, settings.seed),
    };
    if (!settings.endToEnd)
      await lab.log(
        `${POOL_NOTES[settings.firstPools]} Grounders are weighed by ${settings.reward.weighting}.`,
      );

    const evolution = settings.endToEnd ? undefined : await evolve(lab, study);
    const { agent: spec, last } = evolution ?? (await endToEnd(lab, study));
    const agent = await lab.registerAgent(lab.experimentName, spec);
    await publishMeasurement(lab, agent, last, study.heldOut);
    const { metrics, items } = last.score;
    if (!evolution) return { agent: agent.name, metrics, items };

    const controls = settings.controls ? await runControls(lab, study, evolution) : {};
    if (dataset.tasks.length > 0) await lab.report(gainByTask(evolution.first.score, last.score));
    return {
      agent: agent.name,
      metrics: {
        ...metrics,
        gain: pairedDifference(items, evolution.first.score.items),
        ...controls,
      },
      items,
    };
  },
});
