import { z } from "zod";
import { abilities } from "../../agents/index.ts";
import { at, InputError, mean, sum } from "../../common/index.ts";
import { kindOf, requireDisposable, type Suite, selectTasks } from "../../environments/index.ts";
import type { TaskTally } from "../../learning/index.ts";
import type { Dataset } from "../dataset.ts";
import type { Lab } from "../lab.ts";
import type { View } from "../operations/operation-parts.ts";
import type { InputOf } from "../operations/operations.ts";
import { wholeSplit } from "../selection.ts";
import { type RecipeInputs, required } from "./recipe.ts";
import {
  batchSizeSetting,
  datasetSetting,
  learningRateSetting,
  screenRuleSetting,
  seedSetting,
  whole,
} from "./settings.ts";
import { TaskProgress } from "./task-progress.ts";
import { train } from "./training.ts";

export const selfTeachingSettings = z.strictObject({
  tasks: z.array(z.string()).min(1).optional().describe("Only these of the suite's tasks."),
  demonstrations: datasetSetting
    .optional()
    .describe("Recorded episodes to learn from before exploring, and to add to."),
  rounds: whole(1, 200)
    .default(4)
    .describe(
      "The most times to explore, training in between. It stops once every task is learned.",
    ),
  stepsPerTask: whole(10, 100_000)
    .default(160)
    .describe("Browser steps a round, on average: tasks that are not yet learned get more."),
  stepsPerRound: whole(10, 10_000_000)
    .optional()
    .describe(
      "A round's budget of browser steps, over all tasks. It caps stepsPerTask on a large suite.",
    ),
  tries: whole(1, 1000).default(12).describe("Tries on one seed before moving to the next."),
  without: z
    .array(z.enum(abilities))
    .default([])
    .describe("Abilities to do without, to measure what they are worth."),
  trainingSteps: whole(1, 100_000).default(200).describe("The planner's gradient steps a round."),
  batchSize: batchSizeSetting,
  learningRate: learningRateSetting,
  screenshots: z
    .boolean()
    .default(false)
    .describe(
      "Give every episode of the dataset screenshots, not just one a task. Compact models do not need them.",
    ),
  seed: seedSetting,
});
type SelfTeaching = z.infer<typeof selfTeachingSettings> & { synthetic?: number };

/** What is explored, and from what beginning. */
export interface ExplorationTarget {
  suite: Suite;
  tasks: readonly string[];
  demonstrations?: Dataset;
}

/** Throws `InputError`. `prefix` leads the names of the settings. */
export function explorationTargetOf(
  { tasks }: SelfTeaching,
  inputs: RecipeInputs,
  prefix = "",
): ExplorationTarget {
  const suite = required(inputs.suite);
  const { demonstrations } = inputs;
  requireDisposable(suite, `${prefix}suite`);
  if (demonstrations && !demonstrations.statistics.train?.stepsWithElements)
    throw InputError.at(
      `${prefix}demonstrations`,
      "needs a train split whose screens list elements.",
    );
  return {
    suite,
    tasks: [...new Set(selectTasks(suite, tasks, `${prefix}tasks`))],
    demonstrations,
  };
}

const share = (part: number, total: number): number => (total === 0 ? 0 : part / total);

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
  suite: Suite,
  { tries, without, screenshots, seed }: SelfTeaching,
): Omit<InputOf<"explore">, "planner" | "dataset" | "split" | "budgets" | "round"> {
  // Where a screen follows the last action, it is kept with a `finish` to learn.
  const stopsByItself = !kindOf(at(suite.tasks, 0)).taskOnlyViewport;
  return { tries, without, screenshots, seed, maxSteps: suite.maxSteps, stopsByItself };
}

/** Every step that exploration has kept, shown as a live agent would see it. */
export function exploredSteps(dataset: string): View {
  return {
    selection: wholeSplit(dataset, "train"),
    level: "high",
    screenRule: screenRuleSetting.parse({ candidates: 128 }),
  };
}

const stepsIn = (dataset: Dataset): number => dataset.statistics.train?.steps ?? 0;

interface Taught {
  planner: string;
  dataset: Dataset;
}

const MOST_PASSES = 100;
const LEAST_STEPS = 100;

/** Without synthetic episodes, it takes fewer gradient steps than `trainingSteps` where a small dataset would only be learned by heart. */
export async function learnExplored(
  lab: Lab,
  title: string,
  { planner, dataset }: Taught,
  { trainingSteps, batchSize, learningRate, seed, synthetic }: SelfTeaching,
): Promise<string> {
  const size = stepsIn(dataset);
  if (size === 0) return planner;
  const enough = Math.max(LEAST_STEPS, Math.ceil((MOST_PASSES * size) / batchSize));
  return train(lab, title, {
    model: planner,
    data: exploredSteps(dataset.id),
    steps: synthetic ? trainingSteps : Math.min(trainingSteps, enough),
    synthetic,
    batchSize,
    learningRate,
    seed,
  });
}

/**
 * Explores, trains the planner on what was rewarded, and explores again with it. Once a planner
 * has learned anything, it explores the next round while its successor trains, since training
 * fills only one core. It points by itself here, and has not yet learned the last round.
 */
export async function teachItself(
  lab: Lab,
  { suite, tasks, demonstrations }: ExplorationTarget,
  untrained: string,
  settings: SelfTeaching,
): Promise<Taught & { rounds: number }> {
  const { stepsPerRound = Number.POSITIVE_INFINITY } = settings;
  const stepsPerTask = Math.min(settings.stepsPerTask, stepsPerRound / tasks.length);
  const progress = new TaskProgress(tasks);
  const exploreRound = async (
    round: number,
    planner: string,
    earlier?: Dataset,
  ): Promise<Dataset> => {
    const { dataset, tallies } = await lab.explore(`Round ${round}: explore`, {
      ...searchOf(suite, settings),
      planner: planner === untrained ? null : planner,
      dataset: earlier?.id ?? null,
      split: "train",
      budgets: progress.budgets(stepsPerTask),
      round,
    });
    progress.record(tallies);
    await reportRound(lab, round, tallies);
    return lab.getDataset(dataset);
  };

  let planner = untrained;
  if (demonstrations) {
    const shown = { planner, dataset: demonstrations };
    planner = await learnExplored(lab, "Learn the demonstrations", shown, settings);
  }
  let dataset = await exploreRound(1, planner, demonstrations);
  let round = 1;
  for (; round < settings.rounds && !progress.isAllLearned; round++) {
    const title = `Round ${round}: train the planner`;
    const successor = learnExplored(lab, title, { planner, dataset }, settings);
    const explorer = planner === untrained ? await successor : planner;
    [planner, dataset] = await Promise.all([successor, exploreRound(round + 1, explorer, dataset)]);
  }
  if (round < settings.rounds)
    await lab.log(`Every task is learned after round ${round}, so exploring ends.`);
  if (stepsIn(dataset) > 0) return { planner, dataset, rounds: round };
  throw InputError.at(
    "stepsPerTask",
    "exploring solved no episode, so there is nothing to learn. Raise this, or give demonstrations.",
  );
}
