import { z } from "zod";
import { InputError, Random } from "../../../common/index.ts";
import { pairedDifference, rateOf } from "../../../scoring/index.ts";
import type { View } from "../../operations/operation-parts.ts";
import { evaluateLive } from "../evaluate-live.ts";
import { measure, publishMeasurement } from "../evaluate-offline.ts";
import { defineRecipe, type RecipeInputs, required } from "../recipe.ts";
import { outlineReferenceSteps, taughtTasks } from "../reference-steps.ts";
import { seedsOn } from "../skills.ts";
import { reportAccuracy } from "./accuracy.ts";
import { firstLabels, fitCritic, unsureOf } from "./fit.ts";
import { judgedShare, judgeOf, liveProtocolOf, practiseLive, selfPlay } from "./practice.ts";
import { criticSettings, withCriticDefaults } from "./settings.ts";
import { checkCriticSetup, criticReferences, setUpCritic } from "./setup.ts";

const schema = criticSettings.extend({
  selfPlay: z
    .enum(["all", "demonstrated"])
    .default("all")
    .describe(
      "For a judge of recorded steps, where it labels the planner's candidates: on every training step, or only on the demonstrated ones.",
    ),
  plannerWeight: z
    .number()
    .min(0)
    .max(10)
    .default(0)
    .describe(
      "How much the planner's log-probability counts beside the log of the critic's score.",
    ),
  live: z
    .boolean()
    .optional()
    .describe(
      "Also play reference.suite with the critic and without, and take the gain from that. By default on with skills.",
    ),
});
type Settings = z.infer<typeof schema>;

const isLive = (settings: Settings, inputs: RecipeInputs): boolean =>
  settings.live ?? (withCriticDefaults(settings, inputs).skills && !inputs.dataset);

const UNSEEN_SHARE = 0.2;

export const trainCritic = defineRecipe({
  summary: "GuidNav: train a critic on demonstrations and self-play, and let it choose each step.",
  settings: schema,
  references: criticReferences,
  check(settings, inputs) {
    checkCriticSetup(withCriticDefaults(settings, inputs), inputs);
    if (settings.live && inputs.dataset)
      throw InputError.at("live", "needs reference.suite in place of a dataset.");
  },
  outline: (settings, inputs) => ({
    steps: [
      outlineReferenceSteps(settings.reference, inputs),
      "Have an agent propose actions for them, and a judge label each as right or wrong.",
      "Train a critic on those labels.",
      `Score the agent on the held-out steps alone, and with the critic choosing among its ${settings.candidates} likeliest actions.`,
      isLive(settings, inputs) && "Let both play the suite, and compare those episodes.",
    ],
    gainOver: "the same agent without its critic",
  }),
  async run(lab, given, inputs) {
    const settings = withCriticDefaults(given, inputs);
    const setup = await setUpCritic(lab, settings, inputs);
    const { agent, rules, heldOut, shown } = setup;
    const { candidates, plannerWeight } = settings;
    const practice =
      settings.judge.kind === "checker" &&
      (await practiseLive(lab, setup, { agent, data: setup.data, round: 1 }));
    const { data } = practice || setup;
    // With the judge checker, a recorded answer that the agent was not shown labels nothing.
    const onlyShown = settings.judge.kind === "checker" || settings.selfPlay === "demonstrated";
    const recorded = onlyShown ? setup.demonstrated : data;
    const play = async (title: string, view: View): Promise<string[]> => {
      const panel = { agent, candidates, critic: null, judge: judgeOf(setup, agent), rules };
      return (await selfPlay(lab, title, { ...panel, data: judgedShare(setup, view, 1) })).labels;
    };
    const played = await Promise.all([
      play("Self-play", recorded),
      practice ? play("Self-play on its rewarded tries", practice.added) : [],
    ]);

    const training = {
      model: setup.untrainedCritic,
      data,
      labels: [...firstLabels(setup, played.flat()), ...setup.settled],
      endorsed: played.flat(),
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
      guidance: { critic, candidates, plannerWeight, rules, ...unsureOf(settings) },
    });
    const [before, after, criticAccuracy] = await Promise.all([
      measure(lab, plain.name, plain.spec, heldOut),
      measure(lab, guided.name, guided.spec, heldOut),
      reportAccuracy(lab, setup, { critic, blind, unseen }),
    ]);
    await publishMeasurement(lab, plain, before, heldOut);
    await publishMeasurement(lab, guided, after, heldOut);
    const gainOnSteps = pairedDifference(after.score.items, before.score.items);
    const accuracy = criticAccuracy && { criticAccuracy };
    if (!isLive(given, inputs)) {
      const { metrics, items } = after.score;
      return { agent: guided.name, metrics: { ...metrics, gain: gainOnSteps, ...accuracy }, items };
    }

    const target = required(setup.target);
    const { suite } = target;
    const isTuning = heldOut.split === "validation";
    const tasks = isTuning ? taughtTasks(target) : target.tasks;
    const { metrics, items } = await evaluateLive(lab, guided, {
      suite,
      tasks: tasks.length < suite.tasks.length ? tasks : undefined,
      protocol: liveProtocolOf(settings, suite),
      seeds: seedsOn(isTuning ? "validation" : "test"),
      screenshots: true,
    });
    const stepSuccess = rateOf(after.score.items);
    const onSteps = { stepSuccess, gainOnSteps, ...accuracy };
    return { agent: guided.name, metrics: { ...metrics, ...onSteps }, items };
  },
});
