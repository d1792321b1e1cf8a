import { counted, InputError } from "../../../common/index.ts";
import { pairedDifference } from "../../../scoring/index.ts";
import { publishMeasurement } from "../evaluate-offline.ts";
import { defineRecipe, type RecipeInputs } from "../recipe.ts";
import { findReferenceSteps, outlineReferenceSteps, referenceSources } from "../reference-steps.ts";
import { checkSkills, withSkillDefaults } from "../skilled-start.ts";
import { type AgentStarts, checkTrainable, startOf, startReferences } from "../start.ts";
import { checkStudy, splitForTraining } from "../study.ts";
import { tableByTask } from "../table-by-task.ts";
import { endToEnd, plainFineTuning, runControls } from "./controls.ts";
import { evolve, firstAgent } from "./evolve.ts";
import { memberReferences, membersOf } from "./pools.ts";
import { type CoEpgSettings, coEpgSchema } from "./settings.ts";

const POOL_NOTES = {
  text: "The first pools describe targets by their visible text alone.",
  rich: "The first pools describe targets in every way: by text, label, role, hint, row, neighbour and order.",
};

function startsOf(settings: CoEpgSettings, { models }: RecipeInputs): AgentStarts {
  return {
    planner: startOf("planner", settings, models),
    grounder: startOf("grounder", settings, models),
  };
}

export const coEpg = defineRecipe({
  summary: "Co-EPG: a planner and a grounder improve each other, through verified plans and GRPO.",
  settings: coEpgSchema,
  references: (settings) => ({
    ...referenceSources(settings),
    models: { ...startReferences(settings.start), ...memberReferences(settings) },
  }),
  check(given, inputs) {
    const settings = withSkillDefaults(given, inputs);
    if (settings.endToEnd && settings.controls) {
      throw InputError.at(
        "controls",
        "the end-to-end model is itself a control. Turn one of the two off.",
      );
    }
    const { planner, grounder } = startsOf(settings, inputs);
    const trained = settings.endToEnd ? [planner] : [planner, grounder];
    checkTrainable(trained, settings);
    checkSkills(settings, inputs, planner);
    const members = settings.endToEnd ? [] : Object.values(membersOf(settings, inputs.models));
    checkStudy(settings, inputs, [...trained, ...members.flat()]);
  },
  outline: ({ reference, rounds, endToEnd: alone, baseline, controls }, inputs) => ({
    steps: [
      outlineReferenceSteps(reference, inputs),
      alone
        ? "Train one model that points by itself, as a control for Co-EPG."
        : "Fine-tune a planner, which says what to do, and a grounder, which finds where.",
      !alone &&
        `For ${counted(rounds, "round")}, reward the plans that lead grounders to the target (GRPO), and fine-tune on verified plans.`,
      !alone &&
        (controls || baseline === "plain") &&
        `Train ${controls ? "the controls" : "both by plain fine-tuning too,"} for as many gradient steps.`,
      "Score on the held-out steps.",
    ],
    gainOver: baseline === "plain" ? "plain fine-tuning" : "the first fine-tuned agent",
  }),
  async run(lab, given, inputs) {
    const settings = withSkillDefaults(given, inputs);
    const dataset = inputs.dataset ?? (await findReferenceSteps(lab, settings.reference, inputs));
    const starts = startsOf(settings, inputs);
    const split = splitForTraining(settings, dataset);
    const untrained = await firstAgent(lab, starts, settings.skills && split.data);
    const study = { settings, starts, models: inputs.models, ...split, untrained };
    const named = settings.pools.planners;
    const pools = named
      ? `The first plans are written by ${named.join(", ")}.`
      : POOL_NOTES[settings.firstPools];
    if (!settings.endToEnd)
      await lab.log(`${pools} Grounders are weighed by ${settings.reward.weighting}.`);

    const evolution = settings.endToEnd ? undefined : await evolve(lab, study);
    const { agent: spec, last } = evolution ?? (await endToEnd(lab, study));
    const agent = await lab.registerAgent(lab.experimentName, spec);
    await publishMeasurement(lab, agent, last, study.heldOut);
    const { metrics, items } = last.score;
    if (!evolution) return { agent: agent.name, metrics, items };

    const plain =
      (settings.controls || settings.baseline === "plain") &&
      (await plainFineTuning(lab.within("plain fine-tuning"), study, evolution.firstPlans));
    const controls =
      plain && settings.controls && (await runControls(lab, study, evolution, plain));
    const baseline = plain && settings.baseline === "plain" ? plain : evolution.first;
    if (dataset.tasks.length > 0) {
      await lab.report(
        tableByTask(["First fine-tuned agent", evolution.first.score], ["Last round", last.score]),
      );
    }
    return {
      agent: agent.name,
      metrics: {
        ...metrics,
        gain: pairedDifference(items, baseline.score.items),
        gainOverFirstAgent: pairedDifference(items, evolution.first.score.items),
        ...controls,
      },
      items,
    };
  },
});
