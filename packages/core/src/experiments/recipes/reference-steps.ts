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

export const referenceSetting = z
  .strictObject({
    suite: suiteSetting.default(DEFAULT_SUITE).describe("The live tasks to explore."),
    ...selfTeachingSettings.shape,
    heldOutSteps: whole(10, 100_000)
      .default(60)
      .describe("Browser steps a task for each of the validation and test splits."),
  })
  .prefault({})
  .describe("Without a dataset: how the reference steps are found.");
type ReferenceSetting = z.infer<typeof referenceSetting>;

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
export function outlineReferenceSteps({ dataset, suite }: RecipeInputs): string {
  return dataset
    ? `Take the steps to learn from ${dataset.name}, and hold another split out.`
    : `Explore ${required(suite).name} for steps to learn from, and for others to hold out.`;
}

/** Throws `InputError`. */
export function referenceTarget(
  settings: ReferenceSetting,
  inputs: RecipeInputs,
): ExplorationTarget {
  return explorationTargetOf(settings, inputs, "reference.");
}

/**
 * Explores a suite for training steps, then for validation and test steps on seeds of their own.
 * The exploring planner is thrown away: a method starts from the steps alone.
 */
export async function findReferenceSteps(
  outer: Lab,
  settings: ReferenceSetting,
  inputs: RecipeInputs,
): Promise<Dataset> {
  const lab = outer.within("reference steps");
  const target = referenceTarget(settings, inputs);
  const size = networkSetting.parse({});
  const { model } = await lab.initialise("Create the planner", {
    role: "planner",
    network: networkOf(size, size.layers, settings.without),
    seed: settings.seed,
  });
  const taught = await teachItself(lab, target, model, settings);
  const title = `Round ${taught.rounds}: train the planner`;
  const planner = await learnExplored(lab, title, taught, settings);

  let dataset = taught.dataset.id;
  const budgets = target.tasks.map((task) => ({
    task,
    steps: settings.heldOutSteps,
    wasSolved: false,
  }));
  for (const split of ["validation", "test"] as const) {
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
  await lab.nameDataset(dataset, outer.experimentName);
  const found = await lab.getDataset(dataset);
  const sizes = Object.entries(found.statistics).map(([split, { steps }]) => `${steps} ${split}`);
  await outer.log(
    `The reference steps are fixed: ${sizes.join(", ")}, from ${found.tasks.length} tasks.`,
  );
  return found;
}
