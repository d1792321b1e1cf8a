import { z } from "zod";
import { mean, range, sum } from "../common/index.ts";
import type { Lab, TaskTally } from "../lab/index.ts";
import { liveProtocols, pairedDifference } from "../scoring/index.ts";
import { FIRST_VALIDATION_SEED, rankedSeeds, suites } from "../suites/index.ts";
import { defineRecipe } from "./recipe.ts";
import {
  batchSizeSetting,
  learningRateSetting,
  networkSetting,
  seedSetting,
  suiteSetting,
  whole,
} from "./settings.ts";
import { evaluateLive, train, untrainedAgent } from "./shared-stages.ts";

const settings = z.strictObject({
  suite: suiteSetting.default("miniwob/quick").describe("The live tasks to learn."),
  rounds: whole(1, 200).default(6).describe("How many times to explore, then train."),
  stepsPerTask: whole(10, 100_000)
    .default(200)
    .describe("Browser steps a round, on average: tasks that are not yet learned get more."),
  tries: whole(1, 1000).default(12).describe("Tries on one seed before moving to the next."),
  trainingSteps: whole(1, 100_000).default(200).describe("The planner's gradient steps a round."),
  grounderSteps: whole(1, 100_000)
    .default(400)
    .describe("The grounder's gradient steps, at the end."),
  batchSize: batchSizeSetting,
  learningRate: learningRateSetting,
  network: networkSetting,
  screenshots: z
    .boolean()
    .default(false)
    .describe("Put screenshots in the dataset. Compact models do not need them."),
  evaluateOn: z
    .enum(["test", "validation"])
    .default("test")
    .describe("The seeds of the closing evaluation. Tune on validation; only test ranks."),
  seed: seedSetting,
});

/** A learned task still gets this weight, so that its rare cases keep turning up. */
const LEARNED_WEIGHT = 0.1;

const share = (part: number, whole: number): number => (whole === 0 ? 0 : part / whole);

/** Shares a round's steps between the tasks, by how often the planner last failed each. */
export function shareBudget(
  tasks: readonly string[],
  tallies: readonly TaskTally[],
  stepsPerTask: number,
): { task: string; steps: number }[] {
  const weightOf = (task: string): number => {
    const tally = tallies.find((each) => each.task === task);
    return LEARNED_WEIGHT + 1 - (tally ? share(tally.solvedAtOnce, tally.tried) : 0);
  };
  const average = mean(tasks.map(weightOf));
  return tasks.map((task) => ({
    task,
    steps: Math.ceil((stepsPerTask * weightOf(task)) / average),
  }));
}

async function reportRound(lab: Lab, round: number, tallies: readonly TaskTally[]): Promise<void> {
  const point = {
    chart: "Success while exploring",
    axis: "round",
    unit: "rate",
    x: round,
  } as const;
  await lab.plot([
    {
      ...point,
      series: "First try",
      y: mean(tallies.map((each) => share(each.solvedAtOnce, each.tried))),
    },
    { ...point, series: "Any try", y: mean(tallies.map((each) => share(each.solved, each.tried))) },
  ]);
  const unsolved = tallies.filter(({ solved }) => solved === 0).map(({ task }) => task);
  const found = `Round ${round}: found ${sum(tallies.map(({ solved }) => solved))} rewarded episodes`;
  await lab.log(unsolved.length === 0 ? found : `${found}, but none for ${unsolved.join(", ")}`);
}

export const explore = defineRecipe({
  summary: "Learn a suite with no demonstrations: try, keep what is rewarded, train, and repeat.",
  settings,
  references: () => ({}),
  stageCount: ({ rounds }) => 2 * rounds + 5,
  async run(lab, settings) {
    const { suite, rounds, tries, screenshots, batchSize, learningRate, seed } = settings;
    const start = await untrainedAgent(lab, settings.network, seed);
    const seeds = settings.evaluateOn === "test" ? rankedSeeds : range(10, FIRST_VALIDATION_SEED);
    const evaluation = { suite, protocol: "miniwob", seeds, screenshots: true } as const;
    const untrained = await lab.registerAgent(`${lab.experimentName}-untrained`, start);
    const before = await evaluateLive(lab, untrained, evaluation);

    let { planner, grounder } = start;
    let dataset: string | null = null;
    let tallies: TaskTally[] = [];
    for (const round of range(rounds, 1)) {
      const found = await lab.explore(`Round ${round}: explore`, {
        planner: round === 1 ? null : planner,
        dataset,
        budgets: shareBudget(suites[suite], tallies, settings.stepsPerTask),
        maxSteps: liveProtocols.miniwob.maxSteps,
        tries,
        screenshots,
        round,
        seed,
      });
      ({ dataset, tallies } = found);
      await reportRound(lab, round, tallies);

      // While exploring, the planner points by itself, so the grounder can wait for all the data.
      const training = { dataset, split: "train", batchSize, learningRate, seed };
      [planner, grounder] = await Promise.all([
        train(lab, `Round ${round}: train the planner`, {
          ...training,
          model: planner,
          steps: settings.trainingSteps,
        }),
        round < rounds
          ? grounder
          : train(lab, "Train the grounder", {
              ...training,
              model: grounder,
              steps: settings.grounderSteps,
            }),
      ]);
      if (round === rounds) await lab.nameDataset(dataset, lab.experimentName);
    }

    const agent = await lab.registerAgent(lab.experimentName, { ...start, planner, grounder });
    const after = await evaluateLive(lab, agent, evaluation);
    return {
      agent: agent.name,
      metrics: { ...after.metrics, gain: pairedDifference(after.items, before.items) },
    };
  },
});
