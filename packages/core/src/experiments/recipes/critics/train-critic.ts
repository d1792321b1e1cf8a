import { z } from "zod";
import { Random } from "../../../common/index.ts";
import { pairedDifference } from "../../../scoring/index.ts";
import { measure, publishMeasurement } from "../evaluate-offline.ts";
import { defineRecipe } from "../recipe.ts";
import { outlineReferenceSteps } from "../reference-steps.ts";
import { reportAccuracy } from "./accuracy.ts";
import { criticSettings } from "./settings.ts";
import {
  checkCriticSetup,
  criticReferences,
  firstLabels,
  fitCritic,
  judgedShare,
  judgeOf,
  selfPlay,
  setUpCritic,
} from "./setup.ts";

const schema = criticSettings.extend({
  selfPlay: z
    .enum(["all", "demonstrated"])
    .default("all")
    .describe(
      "Where the planner's candidates are judged: on every training step, or only on the demonstrated ones.",
    ),
  plannerWeight: z
    .number()
    .min(0)
    .max(10)
    .default(0)
    .describe(
      "How much the planner's log-probability counts beside the log of the critic's score.",
    ),
});

const UNSEEN_SHARE = 0.2;

export const trainCritic = defineRecipe({
  summary: "GuidNav: train a critic on demonstrations and self-play, and let it choose each step.",
  settings: schema,
  references: criticReferences,
  check: checkCriticSetup,
  outline: ({ candidates }, inputs) => ({
    steps: [
      outlineReferenceSteps(inputs),
      "Have an agent propose actions for them, and a judge label each as right or wrong.",
      "Train a critic on those labels.",
      `Score the agent on the held-out steps alone, and with the critic choosing among its ${candidates} likeliest actions.`,
    ],
    gainOver: "the same agent without its critic",
  }),
  async run(lab, settings, inputs) {
    const setup = await setUpCritic(lab, settings, inputs);
    const { agent, rules, heldOut, shown } = setup;
    const { candidates, plannerWeight } = settings;
    const data = judgedShare(
      setup,
      settings.selfPlay === "all" ? setup.data : setup.demonstrated,
      1,
    );
    const played = await selfPlay(lab, "Self-play", {
      data,
      agent,
      candidates,
      critic: null,
      judge: judgeOf(setup, agent),
      rules,
    });

    const training = {
      model: setup.untrainedCritic,
      labels: [...firstLabels(setup, played.labels), ...setup.settled],
    };
    const unseen = new Random("unseen")
      .shuffled(shown.sites)
      .slice(0, Math.floor(UNSEEN_SHARE * shown.sites.length));
    const [critic, blind] = await Promise.all([
      fitCritic(lab, "Train the critic", setup, training),
      fitCritic(lab.within("unseen tasks"), "Train a second critic", setup, {
        ...training,
        withoutSites: unseen,
      }),
    ]);

    const plain = await lab.registerAgent(`${lab.experimentName}-unguided`, agent);
    const guided = await lab.registerAgent(lab.experimentName, {
      ...agent,
      guidance: { critic, candidates, plannerWeight, rules },
    });
    const [before, after, criticAccuracy] = await Promise.all([
      measure(lab, plain.name, plain.spec, heldOut),
      measure(lab, guided.name, guided.spec, heldOut),
      reportAccuracy(lab, setup, { critic, blind, unseen }),
    ]);
    await publishMeasurement(lab, plain, before, heldOut);
    await publishMeasurement(lab, guided, after, heldOut);
    const { metrics, items } = after.score;
    const gain = pairedDifference(items, before.score.items);
    return {
      agent: guided.name,
      metrics: { ...metrics, gain, ...(criticAccuracy && { criticAccuracy }) },
      items,
    };
  },
});
