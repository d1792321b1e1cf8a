import {
  type Ability,
  advance,
  type Observation,
  type Planner,
  toAction,
} from "../../agents/index.ts";
import { at, type Random, sum } from "../../common/index.ts";
import { type Environment, FULL_REWARD } from "../../environments/index.ts";
import { type Action, actionKey, screenKey } from "../../gui/index.ts";
import { priorActions } from "../../heuristics/index.ts";
import type { ActionStatistics } from "./experience.ts";
import type { Move, Route } from "./route.ts";

interface Branch {
  action: Action;
  /** The planner's probability. */
  belief: number;
  /** The prior's, weighed by experience. */
  guess: number;
  /** The share of what lies beyond this action that has not yet failed. */
  untried: number;
}

export interface FoundRoute {
  route: Route;
  /** The route without the moves that seemed to lead nowhere. A screen can hide what they did. */
  withoutLoops: readonly Move[];
}

export interface Search {
  task: string;
  seed: number;
  maxSteps: number;
  without?: readonly Ability[];
}

/**
 * How far a try strays from the planner. A temperature flattens what the planner is sure of, and
 * `focus` does the opposite to the prior.
 */
interface Boldness {
  priorShare: number;
  temperature: number;
  focus: number;
}

const PLANS_CONSIDERED = 24;
const TIMID: Boldness = { priorShare: 0.08, temperature: 1.5, focus: 2 };
const MIDDLING: Boldness = { priorShare: 0.3, temperature: 2, focus: 1 };
const BOLD: Boldness = { priorShare: 0.9, temperature: 2, focus: 1 };
const METHODICAL: Boldness = { priorShare: 1, temperature: 1, focus: 2.5 };
/** A long route with one slip needs a timid try, an unknown page a bold one, and a form a methodical one. */
const ON_KNOWN_GROUND = [TIMID, TIMID, MIDDLING, MIDDLING, BOLD, METHODICAL];
const ON_NEW_GROUND = [MIDDLING, BOLD, METHODICAL, METHODICAL];

function weigh(
  branches: readonly Branch[],
  { priorShare, temperature, focus }: Boldness,
): (branch: Branch) => number {
  const shareOf = (weight: (branch: Branch) => number): typeof weight => {
    const total = sum(branches.map(weight)) || 1;
    return (branch) => weight(branch) / total;
  };
  const guessed = shareOf(({ guess }) => guess ** focus);
  const believed = shareOf(({ belief }) => belief ** (1 / temperature));
  return (branch) => priorShare * guessed(branch) + (1 - priorShare) * believed(branch);
}

/**
 * Looks for a rewarded route on one seed. A seed replays exactly, so every try is taken out of the
 * distribution that the next one is drawn from.
 */
export class SeedSearch {
  private readonly branchesByScreen = new Map<string, Branch[]>();

  constructor(
    private readonly environment: Environment,
    private readonly planner: Planner | undefined,
    private readonly search: Search,
    private readonly random: Random,
    private readonly experience: ActionStatistics,
  ) {}

  /** One try: the planner's first choices when `greedy`, and otherwise drawn at random. */
  async attempt(greedy: boolean): Promise<FoundRoute | undefined> {
    const { task, seed, maxSteps } = this.search;
    const boldness = this.random.pick(
      this.experience.isRewarding ? ON_KNOWN_GROUND : ON_NEW_GROUND,
    );
    let { instruction, screen } = await this.environment.reset(task, seed);
    let key = screenKey(screen);
    const trail: (Move & { key: string; branches: Branch[]; branch: Branch })[] = [];
    const moves: Move[] = [];
    let reward: number | undefined;

    while (reward === undefined) {
      // Back on a screen of this try: the move that led here is useless, and the loop is cut out.
      const loopStart = trail.findIndex((move) => move.key === key);
      if (loopStart >= 0) closeTrail(trail.splice(loopStart));
      const history = trail.map(({ action }) => action);
      const branches = await this.branchesOf(key, { instruction, history, screen });
      const weight = weigh(branches, boldness);
      const branch = greedy
        ? likeliest(branches)
        : this.random.weighted(branches, (each) => weight(each) * each.untried);
      if (!branch) break;
      const move = { screen, action: branch.action };
      moves.push(move);
      trail.push({ ...move, key, branches, branch });

      const next = await advance(this.environment, branch.action, maxSteps - moves.length);
      screen = next.screen;
      reward = next.end?.reward;
      const before = key;
      key = screenKey(screen);
      const effect = next.done ? "end" : key === before ? "none" : "change";
      this.experience.note(move, moves.length - 1, effect);
    }
    closeTrail(trail);
    reward ??= (await this.environment.judge()).reward;
    if (reward < FULL_REWARD) return undefined;
    return {
      route: { task, seed, instruction, moves, finalScreen: screen, reward },
      withoutLoops: trail,
    };
  }

  private async branchesOf(key: string, observation: Observation): Promise<Branch[]> {
    const known = this.branchesByScreen.get(key);
    if (known) return known;

    const branches = new Map<string, Branch>();
    const branchOf = (action: Action): Branch => {
      const name = actionKey(action);
      const branch = branches.get(name) ?? { action, belief: 0, guess: 0, untried: 1 };
      branches.set(name, branch);
      return branch;
    };
    const [plans = []] =
      (await this.planner?.plan([observation], { count: PLANS_CONSIDERED })) ?? [];
    for (const plan of plans) {
      const action = toAction(plan, plan.intended);
      // A search is told when it is done.
      if (action && action.type !== "finish") branchOf(action).belief += plan.probability ?? 1;
    }
    const { screen, history } = observation;
    const guesses = priorActions(observation, this.search.without).map(({ action, weight }) => ({
      action,
      weight: weight * this.experience.promiseOf({ screen, action }, history.length),
    }));
    const total = sum(guesses.map(({ weight }) => weight));
    for (const { action, weight } of guesses) branchOf(action).guess += weight / total;

    const all = [...branches.values()];
    this.branchesByScreen.set(key, all);
    return all;
  }
}

function likeliest(branches: readonly Branch[]): Branch | undefined {
  return branches.filter(({ untried }) => untried > 0).sort((a, b) => b.belief - a.belief)[0];
}

/** Carries a trail's end back along it: each move is left with what remains after it. */
function closeTrail(trail: readonly { branches: Branch[]; branch: Branch }[]): void {
  let untried = 0;
  for (let index = trail.length - 1; index >= 0; index--) {
    const { branches, branch } = at(trail, index);
    branch.untried = untried;
    const weight = weigh(branches, MIDDLING);
    untried = sum(branches.map((each) => weight(each) * each.untried)) / sum(branches.map(weight));
  }
}
