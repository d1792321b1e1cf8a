import { z } from "zod";
import { InputError, mean, range, sum } from "../common/index.ts";
import {
  type Dataset,
  type InputOf,
  type Lab,
  type TaskTally,
  type View,
  wholeSplit,
} from "../lab/index.ts";
import { requireDisposable, type Suite } from "../suites/index.ts";
import { visitOf } from "./evaluate-live.ts";
import { type RecipeInputs, required } from "./recipe.ts";
import {
  batchSizeSetting,
  datasetSetting,
  learningRateSetting,
  screenRuleSetting,
  seedSetting,
  whole,
} from "./settings.ts";
import { train } from "./training.ts";

export const selfTeachingSettings = z.strictObject({
  demonstrations: datasetSetting
    .optional()
    .describe("Recorded episodes to learn from before exploring, and to add to."),
  rounds: whole(1, 200).default(4).describe("How many times to explore, training in between."),
  stepsPerTask: whole(10, 100_000)
    .default(160)
    .describe("Browser steps a round, on average: tasks that are not yet learned get more."),
  tries: whole(1, 1000).default(12).describe("Tries on one seed before moving to the next."),
  trainingSteps: whole(1, 100_000).default(200).describe("The planner's gradient steps a round."),
  batchSize: batchSizeSetting,
  learningRate: learningRateSetting,
  screenshots: z
    .boolean()
    .default(false)
    .describe(
      "Give every episode of the dataset screenshots, not just one a task and round. Compact models do not need them.",
    ),
  seed: seedSetting,
});
export type SelfTeaching = z.infer<typeof selfTeachingSettings>;

/** What is explored, and from what beginning. */
export interface Terrain {
  suite: Suite;
  tasks: readonly string[];
  demonstrations?: Dataset;
}

/** Throws `InputError`. `prefix` leads the names of the settings. */
export function terrainOf(inputs: RecipeInputs, prefix = ""): Terrain {
  const suite = required(inputs.suite);
  const { demonstrations } = inputs;
  requireDisposable(suite.site, `${prefix}suite`);
  if (demonstrations && !demonstrations.statistics.train?.stepsWithElements)
    throw InputError.at(
      `${prefix}demonstrations`,
      "needs a train split whose screens list elements.",
    );
  return { suite, tasks: suite.tasks, demonstrations };
}

export function teachingStages({ rounds, demonstrations }: SelfTeaching): number {
  return 2 * rounds - (demonstrations ? 0 : 1);
}

/** A learned task still gets this weight, so that its rare cases keep turning up. */
const LEARNED_WEIGHT = 0.1;

const share = (part: number, total: number): number => (total === 0 ? 0 : part / total);

/** Shares a round's steps between the tasks, by how often the planner last failed each. */
function shareBudget(
  tasks: readonly string[],
  tallies: readonly TaskTally[],
  stepsPerTask: number,
): InputOf<"explore">["budgets"] {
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

export function searchOf(
  lab: Lab,
  suite: Suite,
  { tries, screenshots, seed }: SelfTeaching,
): Pick<InputOf<"explore">, "tries" | "screenshots" | "seed" | "maxSteps" | "visit"> {
  return { tries, screenshots, seed, maxSteps: suite.maxSteps, visit: visitOf(lab, suite) };
}

/** Every step that exploration has kept, shown as a live agent would see it. */
export function exploredSteps(dataset: string): View {
  return {
    selection: wholeSplit(dataset, "train"),
    level: "high",
    screenRule: screenRuleSetting.parse({ candidates: 128 }),
  };
}

/**
 * Explores, trains the planner on what was rewarded, and explores again with it. The planner
 * points by itself here, and has not yet learned the last round.
 */
export async function teachItself(
  lab: Lab,
  { suite, tasks, demonstrations }: Terrain,
  untrained: string,
  settings: SelfTeaching,
): Promise<{ planner: string; dataset: string }> {
  const { rounds, stepsPerTask, trainingSteps: steps, batchSize, learningRate, seed } = settings;
  const exploreRound = async (
    round: number,
    planner: string | null,
    last?: { dataset: string; tallies: TaskTally[] },
  ): ReturnType<Lab["explore"]> => {
    const budgets = shareBudget(tasks, last?.tallies ?? [], stepsPerTask);
    const found = await lab.explore(`Round ${round}: explore`, {
      ...searchOf(lab, suite, settings),
      planner,
      dataset: last?.dataset ?? null,
      split: "train",
      budgets,
      round,
    });
    await reportRound(lab, round, found.tallies);
    return found;
  };

  const learn = (title: string, model: string, dataset: string): Promise<string> =>
    train(lab, title, {
      model,
      data: exploredSteps(dataset),
      steps,
      batchSize,
      learningRate,
      seed,
    });

  const shown = demonstrations && { dataset: demonstrations.id, tallies: [] };
  let planner = shown
    ? await learn("Learn the demonstrations", untrained, shown.dataset)
    : untrained;
  let found = await exploreRound(1, shown ? planner : null, shown);
  const hasSteps = async (): Promise<boolean> =>
    Boolean((await lab.getDataset(found.dataset)).statistics.train?.steps);
  for (const round of range(rounds - 1, 1)) {
    const canLearn = await hasSteps();
    if (canLearn)
      planner = await learn(`Round ${round}: train the planner`, planner, found.dataset);
    found = await exploreRound(round + 1, canLearn ? planner : null, found);
  }
  if (await hasSteps()) return { planner, dataset: found.dataset };
  throw InputError.at(
    "stepsPerTask",
    "exploring solved no episode, so there is nothing to learn. Raise this, or give demonstrations.",
  );
}
