import { z } from "zod";
import { InputError } from "../../common/index.ts";
import type { Dataset } from "../dataset.ts";
import type { Lab } from "../lab.ts";
import { type RecipeInputs, type References, required } from "./recipe.ts";
import {
  type ExplorationTarget,
  explorationTargetOf,
  learnExplored,
  searchOf,
  selfTeachingSettings,
  teachItself,
} from "./self-teaching.ts";
import { DEFAULT_SUITE, networkOf, networkSetting, suiteSetting, whole } from "./settings.ts";
import { playSolutions } from "./solutions.ts";

export const referenceSetting = z
  .strictObject({
    suite: suiteSetting.default(DEFAULT_SUITE).describe("The live tasks that give the steps."),
    solutions: whole(0, 50)
      .optional()
      .describe(
        "How often each job's scripted solution is played, in its first wording. By default 5 if every task has one and no demonstrations are named. 0 explores.",
      ),
    heldOutEpisodes: whole(1, 50)
      .default(3)
      .describe("With solutions: episodes of each job for each of the validation and test splits."),
    ...selfTeachingSettings.shape,
    heldOutSteps: whole(10, 100_000)
      .default(60)
      .describe("Browser steps a task for each of the validation and test splits."),
  })
  .prefault({})
  .describe("Without a dataset: how the reference steps are found.");
export type ReferenceSetting = z.infer<typeof referenceSetting>;

const USUAL_SOLUTIONS = 5;

/** 0 where the steps come from a dataset, or from exploring. */
export function solutionsPlayed(
  { solutions, demonstrations }: ReferenceSetting,
  { suite }: RecipeInputs,
): number {
  if (!suite) return 0;
  return solutions ?? (suite.hasSolutions && !demonstrations ? USUAL_SOLUTIONS : 0);
}

/** The names of where a method's reference steps come from. */
export function referenceSources(settings: {
  dataset?: string;
  reference: ReferenceSetting;
}): References {
  const { dataset, reference } = settings;
  return dataset
    ? { dataset }
    : { suite: reference.suite, demonstrations: reference.demonstrations };
}

/** The first step of such a method's outline. */
export function outlineReferenceSteps(settings: ReferenceSetting, inputs: RecipeInputs): string {
  const { dataset, suite } = inputs;
  if (dataset) return `Take the steps to learn from ${dataset.name}, and hold another split out.`;
  const source = solutionsPlayed(settings, inputs) ? "Play the solutions of" : "Explore";
  return `${source} ${required(suite).name} for steps to learn from, and for others to hold out.`;
}

/** Throws `InputError`. */
export function referenceTarget(
  settings: ReferenceSetting,
  inputs: RecipeInputs,
): ExplorationTarget {
  const target = explorationTargetOf(settings, inputs, "reference.");
  if (taughtTasks(target).length === 0)
    throw InputError.at(
      "reference.suite",
      "these jobs are all held out, so none is left to learn.",
    );
  if (!solutionsPlayed(settings, inputs)) return target;
  const { name, hasSolutions } = target.suite;
  if (!hasSolutions) throw InputError.at("reference.solutions", `a task of ${name} has none.`);
  if (settings.demonstrations)
    throw InputError.at("reference.demonstrations", "are explored from. Set solutions to 0.");
  return target;
}

export const taughtTasks = ({ suite, tasks }: ExplorationTarget): string[] =>
  tasks.filter((task) => !suite.heldOut?.includes(task));

/** Only the test split has the jobs that are held out. */
async function solveForSteps(
  lab: Lab,
  target: ExplorationTarget,
  { heldOutEpisodes, screenshots }: ReferenceSetting,
  episodes: number,
): Promise<string> {
  const taught = {
    suite: target.suite,
    field: "reference.suite",
    tasks: taughtTasks(target),
    screenshots,
  };
  const shown = await playSolutions(lab, "Play the solutions to learn from", {
    ...taught,
    split: "train",
    episodes,
  });
  const validated = await playSolutions(lab, "Play solutions for validation", {
    ...taught,
    split: "validation",
    episodes: heldOutEpisodes,
    dataset: shown,
  });
  return playSolutions(lab, "Play solutions for the test", {
    ...taught,
    tasks: target.tasks,
    split: "test",
    episodes: heldOutEpisodes,
    dataset: validated,
  });
}

/** The exploring planner is thrown away: a method starts from the steps alone. */
async function exploreForSteps(
  lab: Lab,
  target: ExplorationTarget,
  settings: ReferenceSetting,
): Promise<string> {
  const size = networkSetting.parse({});
  const { model } = await lab.initialise("Create the planner", {
    role: "planner",
    network: networkOf(size, size.layers, settings.without),
    seed: settings.seed,
  });
  const taught = await teachItself(lab, { ...target, tasks: taughtTasks(target) }, model, settings);
  const title = `Round ${taught.rounds}: train the planner`;
  const planner = await learnExplored(lab, title, taught, settings);

  let dataset = taught.dataset.id;
  for (const split of ["validation", "test"] as const) {
    const tasks = split === "test" ? target.tasks : taughtTasks(target);
    const budgets = tasks.map((task) => ({ task, steps: settings.heldOutSteps, wasSolved: false }));
    ({ dataset } = await lab.explore(`Explore for ${split} steps`, {
      ...searchOf(target.suite, settings),
      planner,
      dataset,
      split,
      budgets,
      round: 0,
    }));
    if ((await lab.getDataset(dataset)).statistics[split]?.steps) continue;
    throw InputError.at(
      "reference.heldOutSteps",
      `exploring solved no ${split} episode, so there is nothing to score on. Raise this, or reference.rounds.`,
    );
  }
  return dataset;
}

/** Finds training steps on a suite, then validation and test steps on seeds of their own. */
export async function findReferenceSteps(
  outer: Lab,
  settings: ReferenceSetting,
  inputs: RecipeInputs,
): Promise<Dataset> {
  const lab = outer.within("reference steps");
  const target = referenceTarget(settings, inputs);
  const solutions = solutionsPlayed(settings, inputs);
  const dataset = solutions
    ? await solveForSteps(lab, target, settings, solutions)
    : await exploreForSteps(lab, target, settings);
  await lab.nameDataset(dataset, outer.experimentName);
  const found = await lab.getDataset(dataset);
  const sizes = Object.entries(found.statistics).map(([split, { steps }]) => `${steps} ${split}`);
  await outer.log(
    `The reference steps are fixed: ${sizes.join(", ")}, from ${found.tasks.length} tasks.`,
  );
  return found;
}
