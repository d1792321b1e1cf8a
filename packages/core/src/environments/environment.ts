import { InputError } from "../common/index.ts";
import type { Action, Finish, Screen } from "../gui/index.ts";
import type { Judgement } from "./judgement.ts";
import type { LiveProtocolName } from "./protocols.ts";
import type { HeldWrite, Veto } from "./sites/writes.ts";
import type { Solution } from "./suites/solution.ts";

export interface Opening {
  instruction: string;
  screen: Screen;
  /** The task's own limit, where its protocol sets none. */
  maxSteps?: number;
  /** Only an answer, or giving up, can solve it. Never shown to a model. */
  needsFinish?: boolean;
  /** If the task has one. */
  solution?: Solution;
}

export interface Transition {
  screen: Screen;
  /** The environment has ended the episode. */
  done: boolean;
  /** The raw reward of the episode, should it end here. Never shown to a model. */
  reward?: number;
  /** Why the action could not be carried out. This is the agent's mistake: the episode goes on. */
  refusal?: string;
  /** How the page broke. The episode is `done`, with no reward, and the screen is the last one read. */
  failure?: string;
  /** What a veto kept from being sent. The episode is `done`, with no reward. */
  vetoed?: HeldWrite[];
}

/** Live tasks, played one episode at a time. */
export interface Environment {
  /**
   * `protocol` says whether to end the episode once it is solved. By default it is the suite's own.
   * Only a kind that `stopsWrites` heeds `veto`.
   */
  reset(task: string, seed: number, protocol?: LiveProtocolName, veto?: Veto): Promise<Opening>;
  step(action: Action): Promise<Transition>;
  /**
   * For an episode whose last step gave no reward. `finish` is how the agent ended it, if it did.
   * After a `failure` or a veto, only what it says of the data counts.
   */
  judge(finish?: Finish): Promise<Judgement>;
}

/** The environment failed, not the agent: a page hung, or the browser died. `reset` recovers. */
export class EnvironmentError extends Error {
  override readonly name = "EnvironmentError";
}

/** A site's page hung, or opened dialogs without end. It costs one episode. */
export class PageError extends EnvironmentError {}

/** The task's checker passed before any action, so an episode would prove nothing. */
export class SolvedAtStart extends EnvironmentError {}

/**
 * The lab stopped it, because of its site's settings. That says nothing of the agent, and another
 * try would end the same, so it is no `EnvironmentError`: the episode is not scored, and a run fails.
 */
export class EpisodeStopped extends InputError {
  constructor(readonly reason: string) {
    super([{ field: "site", message: reason }]);
  }
}

export const FULL_REWARD = 1;
