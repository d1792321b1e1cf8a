import { z } from "zod";
import { Random } from "../../../common/index.ts";
import { pairedDifference } from "../../../scoring/index.ts";
import { measure, publishMeasurement } from "../evaluate-offline.ts";
import { defineRecipe } from "../recipe.ts";
import { ACCURACY_STAGES, reportAccuracy } from "./accuracy.ts";
import { criticSettings } from "./settings.ts";
import {
  checkCriticSetup,
  criticReferences,
  firstLabels,
  judgedShare,
  judgeOf,
  practise,
  setUpCritic,
  setupStages,
  teachCritic,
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
  stageCount: (settings) => setupStages(settings) + 7 + ACCURACY_STAGES,
  async run(lab, settings, inputs) {
    const work = await setUpCritic(lab, settings, inputs);
    const { agent, rules, heldOut, shown } = work;
    const { candidates, plannerWeight } = settings;
    const data = judgedShare(work, settings.selfPlay === "all" ? work.data : work.demonstrated, 1);
    const played = await practise(lab, "Self-play", {
      data,
      agent,
      candidates,
      critic: null,
      judge: judgeOf(work, agent),
      rules,
    });

    const lessons = {
      model: work.untrainedCritic,
      labels: [...firstLabels(work, played.labels), ...work.settled],
    };
    const unseen = new Random("unseen")
      .shuffled(shown.sites)
      .slice(0, Math.floor(UNSEEN_SHARE * shown.sites.length));
    const [critic, blind] = await Promise.all([
      teachCritic(lab, "Train the critic", work, lessons),
      teachCritic(lab.within("unseen tasks"), "Train a second critic", work, {
        ...lessons,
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
      reportAccuracy(lab, work, { critic, blind, unseen }),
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
