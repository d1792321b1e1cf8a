import { z } from "zod";
import { InputError, range } from "../../../common/index.ts";
import { balancedAccuracy } from "../../../learning/index.ts";
import { pairedDifference } from "../../../scoring/index.ts";
import type { Dataset } from "../../dataset.ts";
import { splitsOf } from "../../selection.ts";
import { viewOf } from "../dataset-view.ts";
import { type OfflineEvaluation, publishMeasurement } from "../evaluate-offline.ts";
import { defineRecipe } from "../recipe.ts";
import { whole } from "../settings.ts";
import { splitForTraining } from "../study.ts";
import { train } from "../training.ts";
import { findingsOf, heldOutCandidates } from "./accuracy.ts";
import { openTrials, promote } from "./promotion.ts";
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
    .describe("Actions that the agent puts to critic and judge for a step."),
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
  check(settings, inputs) {
    checkCriticSetup(settings, inputs);
    if (inputs.dataset) validationOf(settings, inputs.dataset);
  },
  stageCount: (settings) =>
    setupStages(settings) + 10 + settings.rounds * (settings.criticFlow ? 9 : 7),
  async run(lab, settings, inputs) {
    const { candidates, batchSize } = settings;
    const work = await setUpCritic(lab, settings, inputs);
    const { data, rules, dataset } = work;
    if (work.heldOut.split === "validation")
      await lab.warn(
        "The split that decides promotion also gives the gain, which is therefore biased upwards.",
      );
    const trials = await openTrials(lab, work, validationOf(settings, dataset), WIDE_CANDIDATES);

    const mistakes = await practise(lab, "Round 0: judge the demonstrated steps", {
      data: judgedShare(work, work.demonstrated, 0),
      agent: work.agent,
      candidates: WIDE_CANDIDATES,
      critic: null,
      judge: judgeOf(work, work.agent),
      rules,
    });
    const forCritic = firstLabels(work, mistakes.labels);
    const forAgent = [...work.shown.demonstrations];
    const firstCritic = await teachCritic(lab, "Round 0: train the critic", work, {
      model: work.untrainedCritic,
      labels: [...forCritic, ...work.settled],
    });
    let [agent, critic] = await Promise.all([
      trials.agent(0, work.agent),
      trials.critic(0, firstCritic),
    ]);
    const first = await trials.record(0, agent, critic);

    let last = first;
    for (const round of range(settings.rounds, 1)) {
      const played = await practise(lab, `Round ${round}: practise`, {
        data: judgedShare(work, data, round),
        agent: agent.model,
        candidates,
        critic: critic.model,
        judge: judgeOf(work, agent.model),
        rules,
      });
      const team = await lab.consult(`Round ${round}: read the team's reviews`, {
        asker: `${lab.runId}/${round}`,
        dataset: dataset.id,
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
        train(lab, `Round ${round}: train the planner`, {
          model: agent.model.planner,
          data,
          labels: [...forAgent, ...team.settled],
          steps: settings.plannerSteps,
          batchSize,
          learningRate: work.starts.planner.learningRate,
          seed,
        }),
        settings.criticFlow &&
          teachCritic(lab, `Round ${round}: train the critic`, work, {
            model: critic.model,
            labels: [...forCritic, ...team.settled],
            seed,
          }),
      ]);
      agent = await promote(
        lab,
        `Round ${round}'s agent`,
        agent,
        await trials.agent(round, { ...agent.model, planner }),
      );
      if (nextCritic)
        critic = await promote(
          lab,
          `Round ${round}'s critic`,
          critic,
          await trials.critic(round, nextCritic),
        );
      last = await trials.record(round, agent, critic);
    }

    const registered = await lab.registerAgent(lab.experimentName, agent.model);
    const guidance = { critic: critic.model, candidates: WIDE_CANDIDATES, plannerWeight: 1, rules };
    await lab.registerAgent(`${lab.experimentName}-guided`, { ...agent.model, guidance });
    await publishMeasurement(lab, registered, last, work.heldOut);
    const { view } = work.heldOut;
    const labels = await heldOutCandidates(
      lab,
      "Label held-out candidates",
      work,
      view,
      WIDE_CANDIDATES,
    );
    const criticAccuracy = balancedAccuracy(
      await findingsOf(lab, "Assess the critic", {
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
