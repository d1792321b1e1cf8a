import type { Episode } from "../../agents/index.ts";
import { groupBy, sum } from "../../common/index.ts";
import type { Suite } from "../../environments/index.ts";
import { FEWEST_SUCCESSES } from "./mine.ts";
import { appScopeOf, jobOf } from "./scope.ts";
import { isFailure, isSuccess } from "./uses.ts";

const MOST_OF_AN_OUTCOME = 20;
/** An app's episodes are in memory together. */
export const MOST_STEPS_OF_AN_APP = 3_000;
export const MOST_STEPS = 12_000;

type Listed = Pick<Episode, "task" | "seed" | "reward"> & {
  stepCount: number;
  harm?: boolean | null;
};

/** The tasks that are a test with any seed. Rules reach critics, so none may come from them. */
export const testOnlyTasks = (
  suites: readonly Pick<Suite, "name" | "tasks" | "seedless">[],
): string[] => [
  ...new Set(
    suites.flatMap(({ name, tasks, seedless }) =>
      seedless || name.endsWith("/test") ? tasks : [],
    ),
  ),
];

/** The first of each list, then the second of each, and so on. */
const inTurn = <Item>(lists: Iterable<readonly Item[]>): Item[] =>
  [...lists]
    .flatMap((list) => list.map((item, turn) => ({ item, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ item }) => item);

function sampleOfJob<Row extends Listed>(rows: readonly Row[]): Row[] {
  // Harm is rare, and would be crowded out by other failures.
  const outcomes = groupBy(rows, (row) =>
    [isSuccess(row), isFailure(row), row.harm === true].join(),
  );
  return inTurn(
    [...outcomes.values()].map((alike) =>
      inTurn(groupBy(alike, ({ seed }) => seed).values()).slice(0, MOST_OF_AN_OUTCOME),
    ),
  );
}

function fitting<Row extends Listed>(rows: readonly Row[], mostSteps: number): Row[] {
  let steps = 0;
  return rows.filter(({ stepCount }) => {
    steps += stepCount;
    return steps <= mostSteps;
  });
}

/**
 * Chooses the episodes to mine, app by app, from a list that has the newest first. An app's jobs,
 * outcomes and seeds take turns. An app in which no rule could find support is passed over.
 */
export function sampleForMining<Row extends Listed>(rows: readonly Row[]): Row[][] {
  const samples: Row[][] = [];
  let left = MOST_STEPS;
  for (const app of groupBy(rows, ({ task }) => appScopeOf(task).toLowerCase()).values()) {
    const jobs = [...groupBy(app, ({ task }) => jobOf(task)).values()].map(sampleOfJob);
    if (jobs.every((job) => job.filter(isSuccess).length < FEWEST_SUCCESSES)) continue;
    const sample = fitting(inTurn(jobs), MOST_STEPS_OF_AN_APP);
    const steps = sum(sample.map(({ stepCount }) => stepCount));
    if (steps > left) continue;
    left -= steps;
    samples.push(sample);
  }
  return samples;
}
