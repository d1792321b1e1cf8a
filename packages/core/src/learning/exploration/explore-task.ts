import type { Ability, Planner } from "../../agents/index.ts";
import type { Random } from "../../common/index.ts";
import {
  drawSeed,
  type Environment,
  EnvironmentError,
  type SeedSplit,
} from "../../environments/index.ts";
import { ActionStatistics } from "./experience.ts";
import { type Route, replay, shorten } from "./route.ts";
import { type FoundRoute, SeedSearch } from "./search.ts";
import type { TaskTally } from "./tally.ts";

export interface Exploration {
  task: string;
  /** Browser steps to spend, resets and replays included. The last try may run over. */
  steps: number;
  maxSteps: number;
  tries: number;
  without?: readonly Ability[];
  random: Random;
  /** Decides the range that seeds are drawn from. */
  split: SeedSplit;
  /** Called before each try, with the share of the budget spent. It may throw to stop. */
  onProgress(fraction: number): void;
  warn(message: string): void;
}

/** A page that fails on one seed costs that seed. One that keeps failing ends the job. */
const MOST_FAILURES = 3;
/** After this many such seeds in a row, all of the task's are taken to be so. */
const MOST_UNSEARCHABLE = 8;

/** A search finds no answer, and would only learn to give up without looking. */
class NeedsFinish extends Error {}

/** Tries fresh seeds until the budget is spent, and returns the routes that earn the full reward. */
export async function exploreTask(
  environment: Environment,
  planner: Planner | undefined,
  exploration: Exploration,
): Promise<{ routes: Route[]; tally: TaskTally }> {
  const { task, steps, tries, random, split, onProgress, warn } = exploration;
  let spent = 0;
  const metered: Environment = {
    reset: async (name, seed) => {
      spent++;
      // A search does not know when to stop, so it is told.
      const opening = await environment.reset(name, seed, "checker");
      if (opening.needsFinish) throw new NeedsFinish();
      return opening;
    },
    step: (action) => {
      spent++;
      return environment.step(action);
    },
    judge: (finish) => environment.judge(finish),
  };

  const experience = new ActionStatistics();
  const found = new Map<number, Route>();
  const tally = { task, tried: 0, solvedAtOnce: 0, solved: 0 };

  const firstFind = async (
    seed: number,
  ): Promise<(FoundRoute & { attempt: number }) | undefined> => {
    const search = new SeedSearch(metered, planner, { ...exploration, seed }, random, experience);
    for (let attempt = 0; attempt < tries && spent < steps; attempt++) {
      onProgress(spent / steps);
      const find = await search.attempt(attempt === 0 && planner !== undefined);
      if (find) return { ...find, attempt };
    }
    return undefined;
  };

  const solve = async (seed: number): Promise<void> => {
    const find = await firstFind(seed);
    if (!find) return;
    const { route, withoutLoops, attempt } = find;
    const direct =
      withoutLoops.length === route.moves.length
        ? route
        : await replay(metered, route, withoutLoops);
    // The planner's own route stays whole: looking in a wrong place first may be part of the task.
    const own = attempt === 0 && planner && direct;
    const shortest = own || (await shorten(metered, direct ?? route));
    found.set(seed, shortest);
    tally.solved++;
    if (attempt === 0) tally.solvedAtOnce++;
    experience.noteRewarded(shortest.moves);
  };

  let failures = 0;
  let unsearchable = 0;
  while (spent < steps && unsearchable < MOST_UNSEARCHABLE) {
    const seed = drawSeed(split, random);
    try {
      await solve(seed);
      tally.tried++;
      unsearchable = 0;
    } catch (error) {
      if (error instanceof NeedsFinish) {
        if (++unsearchable === MOST_UNSEARCHABLE)
          warn(
            `${task} is not explored: it takes an answer, or giving up, which only demonstrations teach.`,
          );
        continue;
      }
      if (!(error instanceof EnvironmentError) || ++failures > MOST_FAILURES) throw error;
      warn(`${task}: seed ${seed} was passed over, because the page failed. ${error.message}`);
    }
  }
  return { routes: [...found.values()], tally };
}
