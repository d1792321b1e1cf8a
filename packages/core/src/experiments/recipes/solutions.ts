import { referenceSpec } from "../../agents/index.ts";
import { InputError, range } from "../../common/index.ts";
import { FULL_REWARD, firstSeedOf, type SeedSplit, type Suite } from "../../environments/index.ts";
import type { Lab } from "../lab.ts";

/** A test seed draws a wording that is kept for testing, if its job has any. */
const WORDINGS = { train: "first", validation: "all", test: undefined } as const;

export interface SolutionRound {
  suite: Suite;
  /** The setting that names it. */
  field: string;
  tasks: readonly string[];
  split: SeedSplit;
  /** Of each task. */
  episodes: number;
  screenshots: boolean;
  /** A dataset to add to. */
  dataset?: string;
}

/** Plays the scripted solutions of some jobs, and returns the dataset of those that passed. */
export async function playSolutions(
  lab: Lab,
  title: string,
  { suite, field, tasks, split, episodes, ...rest }: SolutionRound,
): Promise<string> {
  const { dataset, outcomes } = await lab.teach(title, {
    ...rest,
    agent: referenceSpec,
    tasks: [...tasks],
    seeds: range(episodes, firstSeedOf(split)),
    maxSteps: suite.maxSteps,
    wordings: WORDINGS[split],
    stopsByItself: true,
  });
  const passed = new Set(
    outcomes.flatMap(({ task, reward }) => (reward >= FULL_REWARD ? task : [])),
  );
  if (dataset === null || passed.size === 0)
    throw InputError.at(field, `no solution of ${suite.name} passed its check on ${split} seeds.`);
  const failed = tasks.filter((task) => !passed.has(task));
  if (failed.length > 0)
    await lab.warn(`${title}: the solution of ${failed.join(", ")} never passed.`);
  return dataset;
}
