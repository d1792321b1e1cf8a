import { type Environment, EnvironmentError } from "../agent/index.ts";
import type { Random } from "../common/index.ts";
import type { TaskTally } from "../lab/index.ts";
import type { Planner } from "../planning/index.ts";
import { drawSeed, type SeedSplit } from "../suites/index.ts";
import { type Route, replay, shorten } from "./route.ts";
import { SeedSearch } from "./search.ts";

export interface Exploration {
  task: string;
  /** Browser steps to spend, resets and replays included. The last try may run over. */
  steps: number;
  maxSteps: number;
  tries: number;
  random: Random;
  /** Decides the range that seeds are drawn from. */
  split: SeedSplit;
  /** Called before each try, with the share of the budget spent. It may throw to stop. */
  onProgress(fraction: number): void;
  warn(message: string): void;
}

/** A page that fails on one seed costs that seed. One that keeps failing ends the job. */
const MOST_FAILURES = 3;

/** Tries fresh seeds until the budget is spent, and returns the rewarded routes. */
export async function exploreTask(
  environment: Environment,
  planner: Planner | undefined,
  { task, steps, maxSteps, tries, random, split, onProgress, warn }: Exploration,
): Promise<{ routes: Route[]; tally: TaskTally }> {
  let spent = 0;
  const metered: Environment = {
    reset: (name, seed) => {
      spent++;
      return environment.reset(name, seed);
    },
    step: (action) => {
      spent++;
      return environment.step(action);
    },
  };

  const routes = new Map<number, Route>();
  const tally = { task, tried: 0, solvedAtOnce: 0, solved: 0 };
  const solve = async (seed: number): Promise<void> => {
    const search = new SeedSearch(metered, planner, { task, seed, maxSteps }, random);
    for (let attempt = 0; attempt < tries && spent < steps; attempt++) {
      onProgress(spent / steps);
      const greedy = attempt === 0 && planner !== undefined;
      const find = await search.attempt(greedy);
      if (!find) continue;
      const { route, withoutLoops } = find;
      const direct =
        withoutLoops.length === route.moves.length
          ? route
          : await replay(metered, route, withoutLoops);
      // The planner's own route stays whole: looking in a wrong place first may be part of the task.
      routes.set(seed, greedy && direct ? direct : await shorten(metered, direct ?? route));
      tally.solved++;
      if (attempt === 0) tally.solvedAtOnce++;
      return;
    }
  };

  let failures = 0;
  while (spent < steps) {
    const seed = drawSeed(split, random);
    try {
      await solve(seed);
      tally.tried++;
    } catch (error) {
      if (!(error instanceof EnvironmentError) || ++failures > MOST_FAILURES) throw error;
      warn(`${task}: seed ${seed} was passed over, because the page failed. ${error.message}`);
    }
  }
  return { routes: [...routes.values()], tally };
}
