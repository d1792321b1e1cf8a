import { InputError } from "../../common/index.ts";
import { pairedDifference } from "../../scoring/index.ts";
import { publishMeasurement } from "../evaluate-offline.ts";
import { defineRecipe } from "../recipe.ts";
import { findReferenceSteps, referenceSources, referenceStages } from "../reference-steps.ts";
import { checkStudy, divide } from "../study.ts";
import { untrainedAgent } from "../training.ts";
import { controlStages, END_TO_END_STAGES, endToEnd, gainByTask, runControls } from "./controls.ts";
import { evolutionStages, evolve } from "./evolve.ts";
import { coEpgSchema } from "./settings.ts";

const POOL_NOTES = {
  text: "The first pools describe targets by their visible text alone.",
  rich: "The first pools describe targets in every way: by text, label, role, hint, row, neighbour and order.",
};

export const coEpg = defineRecipe({
  summary: "Co-EPG: a planner and a grounder improve each other, through verified plans and GRPO.",
  settings: coEpgSchema,
  references: referenceSources,
  check(settings, inputs) {
    if (settings.endToEnd && settings.controls) {
      throw InputError.at(
        "controls",
        "the end-to-end model is itself a control. Turn one of the two off.",
      );
    }
    checkStudy(settings, inputs);
  },
  stageCount(settings) {
    const method = settings.endToEnd
      ? END_TO_END_STAGES
      : evolutionStages(settings) + (settings.controls ? controlStages(settings) : 0);
    return 2 + (settings.dataset ? 0 : referenceStages(settings.reference)) + method;
  },
  async run(lab, settings, inputs) {
    const dataset = inputs.dataset ?? (await findReferenceSteps(lab, settings.reference, inputs));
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
