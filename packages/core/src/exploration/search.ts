import { actionKey, type Environment, screenKey } from "../agent/index.ts";
import { at, type Random, sum } from "../common/index.ts";
import type { Action } from "../gui/index.ts";
import { type Observation, type Planner, priorActions, toAction } from "../planning/index.ts";
import { FULL_REWARD, type Move, type Route } from "./route.ts";

interface Branch {
  action: Action;
  /** The planner's probability. */
  belief: number;
  /** The planner's and the prior's probabilities, mixed. */
  weight: number;
  /** The share of what lies beyond this action that has not yet failed. */
  untried: number;
}

export interface Find {
  route: Route;
  /** The route without the moves that seemed to lead nowhere. A screen can hide what they did. */
  withoutLoops: readonly Move[];
}

const PLANS_CONSIDERED = 24;
const PRIOR_SHARE = 0.3;
/** Flattens the planner's probabilities, since it is surest of what it has already learned. */
const TEMPERATURE = 2;

const chance = ({ weight, untried }: Branch): number => weight * untried;

/**
 * Looks for a rewarded route on one seed. A seed replays exactly, so every failed try is taken
 * out of the distribution that the next one is drawn from.
 */
export class SeedSearch {
  private readonly branchesByScreen = new Map<string, Branch[]>();

  constructor(
    private readonly environment: Environment,
    private readonly planner: Planner | undefined,
    private readonly assignment: { task: string; seed: number; maxSteps: number },
    private readonly random: Random,
  ) {}

  /** One try: the planner's first choices when `greedy`, and otherwise drawn at random. */
  async attempt(greedy: boolean): Promise<Find | undefined> {
    const { task, seed, maxSteps } = this.assignment;
    let { instruction, screen } = await this.environment.reset(task, seed);
    const trail: (Move & { key: string; branches: Branch[]; branch: Branch })[] = [];

    const moves: Move[] = [];

    while (moves.length < maxSteps) {
      const key = screenKey(screen);
      // Back on a screen of this try: the move that led here is useless, and the loop is cut out.
      const loopStart = trail.findIndex((move) => move.key === key);
      if (loopStart >= 0) {
        at(trail, trail.length - 1).branch.untried = 0;
        discount(trail.splice(loopStart));
      }
      const history = trail.map(({ action }) => action);
      const branches = await this.branchesOf(key, { instruction, history, screen });
      const branch = greedy ? likeliest(branches) : this.random.weighted(branches, chance);
      if (!branch) break;
      moves.push({ screen, action: branch.action });
      trail.push({ screen, action: branch.action, key, branches, branch });

      const transition = await this.environment.step(branch.action);
      screen = transition.screen;
      if (transition.reward === undefined) continue;
      if (transition.reward < FULL_REWARD) break;
      return {
        route: { task, seed, instruction, moves, finalScreen: screen },
        withoutLoops: trail,
      };
    }
    const last = trail.at(-1);
    if (last) last.branch.untried = 0;
    discount(trail);
    return undefined;
  }

  private async branchesOf(key: string, observation: Observation): Promise<Branch[]> {
    const known = this.branchesByScreen.get(key);
    if (known) return known;

    const branches = new Map<string, Branch>();
    const add = (action: Action, weight: number, belief: number): void => {
      const branch = branches.get(actionKey(action)) ?? { action, belief, weight: 0, untried: 1 };
      branch.weight += weight;
      branches.set(actionKey(action), branch);
    };
    const [plans = []] =
      (await this.planner?.plan([observation], { count: PLANS_CONSIDERED })) ?? [];
    const flatten = (probability = 1): number => probability ** (1 / TEMPERATURE);
    const total = sum(plans.map(({ probability }) => flatten(probability)));
    for (const plan of plans) {
      const action = toAction(plan, plan.intended);
      if (action)
        add(action, ((1 - PRIOR_SHARE) * flatten(plan.probability)) / total, plan.probability ?? 1);
    }
    for (const { action, weight } of priorActions(observation))
      add(action, PRIOR_SHARE * weight, 0);

    const all = [...branches.values()];
    this.branchesByScreen.set(key, all);
    return all;
  }
}

function likeliest(branches: readonly Branch[]): Branch | undefined {
  return branches.filter(({ untried }) => untried > 0).sort((a, b) => b.belief - a.belief)[0];
}

/** Carries a failure back along a trail: each move is left with what remains after it. */
function discount(trail: readonly { branches: Branch[]; branch: Branch }[]): void {
  for (let index = trail.length - 2; index >= 0; index--) {
    const { branches } = at(trail, index + 1);
    at(trail, index).branch.untried =
      sum(branches.map(chance)) / sum(branches.map(({ weight }) => weight));
  }
}
