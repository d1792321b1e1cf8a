import type { Ability, Planner } from "../../agents/index.ts";
import type { Random } from "../../common/index.ts";
import {
  drawSeed,
  type Environment,
  EnvironmentError,
  FULL_REWARD,
  type SeedSplit,
} from "../../environments/index.ts";
import type { Step } from "../../gui/index.ts";
import { ActionStatistics } from "./experience.ts";
import { type Route, replay, routeToSteps, shorten } from "./route.ts";
import { type FoundRoute, SeedSearch } from "./search.ts";
import type { TaskTally } from "./tally.ts";

/** A planner that can take in an episode at once, so that one lucky find leads to the next. */
export interface AdaptedPlanner extends Planner {
  /** With `hard`, they held a surprise and are practised. Otherwise they are only kept in mind. */
  learn?(steps: readonly Step[], hard: boolean): Promise<void>;
}

export interface Exploration {
  task: string;
  /** Browser steps to spend, resets and replays included. The last try may run over. */
  steps: number;
  maxSteps: number;
  tries: number;
  /** Keep routes that earn only part of the reward, on a task that seldom gives all of it. */
  partialCredit?: boolean;
  without?: readonly Ability[];
  /** The task's latest episodes, to practise if the planner fails. */
  recall?(): Promise<Step[]>;
  random: Random;
  /** Decides the range that seeds are drawn from. */
  split: SeedSplit;
  /** Called before each try, with the share of the budget spent. It may throw to stop. */
  onProgress(fraction: number): void;
  warn(message: string): void;
}

interface Best extends FoundRoute {
  attempt: number;
  /** Its attempts were counted anew, after practice. */
  retried?: boolean;
}

/** A page that fails on one seed costs that seed. One that keeps failing ends the job. */
const MOST_FAILURES = 3;
/** After a partial reward, a seed gets this many more tries at a better one. */
const TRIES_TO_IMPROVE = 3;
/** Partial credit teaches half-done work, so it is dropped where this share of the routes is whole. */
const ENOUGH_WHOLE = 0.25;

/** After this many such seeds in a row, all of the task's are taken to be so. */
const MOST_UNSEARCHABLE = 8;

/** A search finds no answer, and would only learn to give up without looking. */
class NeedsFinish extends Error {}

/** Tries fresh seeds until the budget is spent, and returns the rewarded routes. */
export async function exploreTask(
  environment: Environment,
  planner: AdaptedPlanner | undefined,
  exploration: Exploration,
): Promise<{ routes: Route[]; tally: TaskTally }> {
  const { task, steps, partialCredit, random, split, onProgress, warn } = exploration;
  let { recall } = exploration;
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
  const kept = (): Route[] => {
    const whole = [...found.values()].filter(({ reward }) => reward >= FULL_REWARD);
    return whole.length >= ENOUGH_WHOLE * found.size ? whole : [...found.values()];
  };

  const bestOf = async (seed: number): Promise<Best | undefined> => {
    const search = new SeedSearch(metered, planner, { ...exploration, seed }, random, experience);
    let best: Best | undefined;
    let { tries } = exploration;
    for (let attempt = 0; attempt < tries && spent < steps; attempt++) {
      onProgress(spent / steps);
      const find = await search.attempt(attempt === 0 && planner !== undefined);
      if (find && find.route.reward >= FULL_REWARD) return { ...find, attempt };
      if (find && partialCredit && find.route.reward > (best?.route.reward ?? 0)) {
        best = { ...find, attempt };
        tries = Math.min(tries, attempt + 1 + TRIES_TO_IMPROVE);
      }
      const earlier = await recall?.();
      recall = undefined;
      if (!earlier?.length) continue;
      experience.noteRewarded(earlier.map(({ screen = {}, action }) => ({ screen, action })));
      await planner?.learn?.(earlier, true);
      const again = await bestOf(seed);
      const isBetter = again && again.route.reward >= (best?.route.reward ?? 0);
      return isBetter ? { ...again, retried: true } : best;
    }
    return best;
  };

  const solve = async (seed: number): Promise<void> => {
    const find = await bestOf(seed);
    if (!find) return;
    const { route, withoutLoops, attempt, retried } = find;
    const direct =
      withoutLoops.length === route.moves.length
        ? route
        : await replay(metered, route, withoutLoops);
    // The planner's own route stays whole: looking in a wrong place first may be part of the task.
    const own = attempt === 0 && planner && direct;
    const shortest = own || (await shorten(metered, direct ?? route));
    found.set(seed, shortest);
    tally.solved++;
    if (attempt === 0 && !retried) tally.solvedAtOnce++;
    if (!kept().includes(shortest)) return;
    experience.noteRewarded(shortest.moves);
    if (spent < steps) await planner?.learn?.(routeToSteps(shortest), !own);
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
  return { routes: kept(), tally };
}
