import { z } from "zod";
import { counted, InputError, range } from "../../../common/index.ts";
import { balancedAccuracy } from "../../../learning/index.ts";
import { pairedDifference } from "../../../scoring/index.ts";
import type { Dataset } from "../../dataset.ts";
import { splitsOf } from "../../selection.ts";
import { viewOf } from "../dataset-view.ts";
import { type OfflineEvaluation, publishMeasurement } from "../evaluate-offline.ts";
import { defineRecipe } from "../recipe.ts";
import { outlineReferenceSteps } from "../reference-steps.ts";
import { whole } from "../settings.ts";
import { splitForTraining } from "../study.ts";
import { assessCritic, heldOutCandidates } from "./accuracy.ts";
import { firstLabels, fitCritic, fitPlanner, unsureOf } from "./fit.ts";
import { judgedShare, judgeOf, practiseLive, selfPlay } from "./practice.ts";
import { openValidation, promote } from "./promotion.ts";
import { criticSettings, withCriticDefaults } from "./settings.ts";
import { checkCriticSetup, criticReferences, setUpCritic } from "./setup.ts";

const schema = criticSettings.extend({
  rounds: whole(1, 20).default(2).describe("Rounds of practice and training."),
  plannerSteps: whole(1, 1_000_000)
    .default(300)
    .describe("The planner's gradient steps, each time that it trains."),
  criticSteps: whole(1, 1_000_000)
    .default(200)
    .describe("The critic's gradient steps on the labels, each time that it trains."),
  reinforceSteps: whole(0, 1_000_000)
    .default(20)
    .describe("The critic's gradient steps by reinforcement, after those."),
  candidates: whole(1, 16)
    .default(1)
    .describe(
      "Actions that the agent puts to critic and judge for a step. At least 3 with the judge checker.",
    ),
  criticFlow: z
    .boolean()
    .default(true)
    .describe("Off leaves the agent's flow alone: the critic stays as it was first trained."),
});
type Settings = z.infer<typeof schema>;

/** GuidNav's k: enough that every step has wrong candidates for the critic to meet. */
const WIDE_CANDIDATES = 3;

function validationOf(settings: Settings, dataset: Dataset): OfflineEvaluation {
  if (!splitsOf(dataset).includes("validation") || settings.split === "validation") {
    throw InputError.at(
      "dataset",
      "promotion needs a validation split that is not trained on, and this one has none.",
    );
  }
  const { heldOut } = splitForTraining(settings, dataset);
  if (heldOut.split === "validation" && settings.evaluateOn === undefined) {
    throw InputError.at(
      "evaluateOn",
      "this dataset has no test split, and the validation split decides promotion. Name another, or validation for a trial whose gain is biased upwards.",
    );
  }
  return {
    ...viewOf(dataset, { ...settings, split: "validation" }, "testing"),
    protocol: heldOut.protocol,
  };
}

export const reflux = defineRecipe({
  summary:
    "MagicGUI-RMS: a critic's and a judge's verdicts flow back, to train the agent and the critic.",
  settings: schema,
  references: criticReferences,
  check(given, inputs) {
    const settings = withCriticDefaults(given, inputs);
    checkCriticSetup(settings, inputs);
    if (inputs.dataset) validationOf(settings, inputs.dataset);
  },
  outline: ({ reference, rounds, criticFlow }, inputs) => ({
    steps: [
      outlineReferenceSteps(reference, inputs),
      "Train a first agent and a first critic on the demonstrated ones.",
      `For ${counted(rounds, "round")}, let the agent practise, and train it on the actions that were judged right.`,
      criticFlow && "In each round, also train the critic where the judge disagreed with it.",
      "Let the validation steps decide whether a new model stays, and score on the held-out ones.",
    ],
    gainOver: "the agent before its first round",
  }),
  async run(lab, given, inputs) {
    const settings = withCriticDefaults(given, inputs);
    const setup = await setUpCritic(lab, settings, inputs);
    const { rules, dataset } = setup;
    if (setup.heldOut.split === "validation")
      await lab.warn(
        "The split that decides promotion also gives the gain, which is therefore biased upwards.",
      );
    const validate = await openValidation(
      lab,
      setup,
      validationOf(settings, dataset),
      WIDE_CANDIDATES,
    );

    const mistakes = await selfPlay(lab, "Round 0: judge the demonstrated steps", {
      data: judgedShare(setup, setup.demonstrated, 0),
      agent: setup.agent,
      candidates: WIDE_CANDIDATES,
      critic: null,
      judge: judgeOf(setup, setup.agent),
      rules,
    });
    const forCritic = firstLabels(setup, mistakes.labels);
    const forAgent = [...setup.shown.demonstrations];
    const firstCritic = await fitCritic(lab, "Round 0: train the critic", setup, {
      model: setup.untrainedCritic,
      labels: [...forCritic, ...setup.settled],
    });
    let [agent, critic] = await Promise.all([
      validate.agent(0, setup.agent),
      validate.critic(0, firstCritic),
    ]);
    const first = await validate.plot(0, agent, critic);

    let last = first;
    let { data } = setup;
    const datasets = [dataset.id];
    for (const round of range(settings.rounds, 1)) {
      const practice =
        settings.judge.kind === "checker" &&
        (await practiseLive(lab, setup, { agent: agent.model, data, round }));
      if (practice) {
        ({ data } = practice);
        datasets.push(data.selection.dataset);
      }
      const played = await selfPlay(lab, `Round ${round}: practise`, {
        data: judgedShare(setup, practice ? practice.added : data, round),
        agent: agent.model,
        // A rewarded try may have passed over the agent's first choice.
        candidates: Math.max(settings.candidates, practice ? WIDE_CANDIDATES : 1),
        critic: critic.model,
        judge: judgeOf(setup, agent.model),
        rules,
      });
      const team = await lab.consult(`Round ${round}: read the team's reviews`, {
        asker: `${lab.runId}/${round}`,
        datasets: [...new Set(datasets)],
      });
      if (team.settledCount > 0)
        await lab.log(
          `Round ${round}: ${team.settledCount} labels of team members override the judge`,
        );

      // Endorsed actions flow to the agent, and disagreements to the critic.
      forAgent.push(...played.labels);
      forCritic.push(...played.disputed);
      const seed = 100 * settings.seed + round;
      const [planner, nextCritic] = await Promise.all([
        fitPlanner(lab, round, setup, {
          model: agent.model.planner,
          data,
          labels: [...forAgent, ...team.settled],
          seed,
        }),
        settings.criticFlow &&
          fitCritic(lab, `Round ${round}: train the critic`, setup, {
            model: critic.model,
            data,
            labels: [...forCritic, ...team.settled],
            endorsed: forAgent,
            seed,
          }),
      ]);
      agent = await promote(
        lab,
        `Round ${round}'s agent`,
        agent,
        await validate.agent(round, { ...agent.model, planner }),
      );
      if (nextCritic)
        critic = await promote(
          lab,
          `Round ${round}'s critic`,
          critic,
          await validate.critic(round, nextCritic),
        );
      last = await validate.plot(round, agent, critic);
    }

    const registered = await lab.registerAgent(lab.experimentName, agent.model);
    const guidance = {
      critic: critic.model,
      candidates: WIDE_CANDIDATES,
      plannerWeight: settings.skills ? 0 : 1,
      rules,
      ...unsureOf(settings),
    };
    await lab.registerAgent(`${lab.experimentName}-guided`, { ...agent.model, guidance });
    await publishMeasurement(lab, registered, last, setup.heldOut);
    const { view } = setup.heldOut;
    const labels = await heldOutCandidates(
      lab,
      "Label held-out candidates",
      setup,
      view,
      WIDE_CANDIDATES,
    );
    const criticAccuracy = balancedAccuracy(
      await assessCritic(lab, "Assess the critic", {
        critic: critic.model,
        data: view,
        labels,
        rules,
        judge: null,
      }),
    );
    const { metrics, items } = last.score;
    const gain = pairedDifference(items, first.score.items);
    return {
      agent: registered.name,
      metrics: { ...metrics, gain, ...(criticAccuracy && { criticAccuracy }) },
      items,
    };
  },
});
