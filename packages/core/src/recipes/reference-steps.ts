import { z } from "zod";
import type { Dataset, Lab } from "../lab/index.ts";
import { tasksOf } from "../suites/index.ts";
import { searchOf, selfTeachingSettings, teachItself } from "./self-teaching.ts";
import { networkOf, networkSetting, suiteSetting, whole } from "./settings.ts";

export const referenceSetting = z
  .strictObject({
    suite: suiteSetting.default("miniwob/quick").describe("The live tasks to explore."),
    tasks: z.array(z.string()).min(1).optional().describe("Only these of the suite's tasks."),
    ...selfTeachingSettings.shape,
    heldOutSteps: whole(10, 100_000)
      .default(60)
      .describe("Browser steps a task for each of the validation and test splits."),
  })
  .prefault({})
  .describe("Without a dataset: how the reference steps are found.");
export type ReferenceSetting = z.infer<typeof referenceSetting>;

/** Throws `InputError` for a task that the suite lacks. */
export function referenceTasks({ suite, tasks }: ReferenceSetting): readonly string[] {
  return tasksOf(suite, tasks, "reference.tasks");
}

export function referenceStages({ rounds }: ReferenceSetting): number {
  return 2 * rounds + 2;
}

/**
 * Explores a suite for training steps, then for validation and test steps on seeds of their own.
 * The exploring planner is thrown away: a method starts from the steps alone.
 */
export async function findReferenceSteps(outer: Lab, settings: ReferenceSetting): Promise<Dataset> {
  const lab = outer.within("reference steps");
  const tasks = referenceTasks(settings);
  const size = networkSetting.parse({});
  const { model } = await lab.initialise("Create the planner", {
    role: "planner",
    network: networkOf(size, size.layers),
    seed: settings.seed,
  });
  const { planner, dataset: trainOnly } = await teachItself(lab, tasks, model, settings);

  let dataset = trainOnly;
  const budgets = tasks.map((task) => ({ task, steps: settings.heldOutSteps }));
  for (const split of ["validation", "test"] as const) {
    ({ dataset } = await lab.explore(`Explore for ${split} steps`, {
      ...searchOf(settings),
      planner,
      dataset,
      split,
      budgets,
      round: 0,
    }));
  }
  await lab.nameDataset(dataset, outer.experimentName);
  const found = await lab.getDataset(dataset);
  const sizes = Object.entries(found.statistics).map(([split, { steps }]) => `${steps} ${split}`);
  await outer.log(
    `The reference steps are fixed: ${sizes.join(", ")}, from ${found.tasks.length} tasks.`,
  );
  return found;
}
