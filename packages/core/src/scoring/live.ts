import { groupBy, InputError } from "../common/index.ts";
import { quoted } from "./examples.ts";
import type { Metric } from "./metric.ts";
import { byClusterAndId, repeats } from "./order.ts";
import type { Item, Score } from "./score.ts";
import { EPISODES, EPISODES_BY_TASK, rateOf, unclustered } from "./statistics.ts";

export const liveProtocolNames = ["miniwob", "miniwob-strict", "checker"] as const;
export type LiveProtocolName = (typeof liveProtocolNames)[number];

export interface LiveProtocol {
  name: LiveProtocolName;
  version: number;
  description: string;
  /** The actions that an agent may take in its one attempt, unless an own suite sets another. */
  maxSteps: number;
  succeeds(reward: number): boolean;
}

export const liveProtocols: Record<LiveProtocolName, LiveProtocol> = {
  miniwob: {
    name: "miniwob",
    version: 1,
    description: "BrowserGym's rule: any positive raw reward, so partial credit passes.",
    maxSteps: 10,
    succeeds: (reward) => reward > 0,
  },
  "miniwob-strict": {
    name: "miniwob-strict",
    version: 1,
    description: "Only the full raw reward of 1 passes.",
    maxSteps: 10,
    succeeds: (reward) => reward === 1,
  },
  checker: {
    name: "checker",
    version: 1,
    description: "On an own suite: the task's check passes within the suite's step limit.",
    maxSteps: 20,
    succeeds: (reward) => reward === 1,
  },
};

/** How one live episode ended. The reward is the raw one, with no discount for time. */
export interface Outcome {
  task: string;
  seed: number;
  reward: number;
}

/** `successRate` is a mean over tasks, however many seeds each has. */
export function scoreOutcomes(protocol: LiveProtocolName, outcomes: readonly Outcome[]): Score {
  const { succeeds } = liveProtocols[protocol];
  const episodes = outcomes
    .map(({ task, seed, reward }) => ({
      cluster: task,
      id: String(seed),
      value: Number(succeeds(reward)),
    }))
    .sort(byClusterAndId);
  const [again] = repeats(episodes);
  if (again) {
    const message = `task ${quoted(again.cluster)} was played twice with seed ${again.id}.`;
    throw InputError.at("seeds", `${message} The protocol allows one attempt.`);
  }

  const tasks = [...groupBy(episodes, (episode) => episode.cluster)];
  const items = tasks.flatMap(([, seeds]) =>
    seeds.map((episode) => ({ ...episode, weight: 1 / seeds.length })),
  );
  const byTask = tasks.map(([task, seeds]) => [task, { successRate: successRateOf(seeds) }]);
  return {
    metrics: { successRate: successRateOf(items) },
    breakdowns: { task: Object.fromEntries(byTask) },
    items,
  };
}

/** Of live episodes. Within one task, the seeds are all that there is to resample. */
export function successRateOf(episodes: readonly Item[]): Metric {
  if (new Set(episodes.map(({ cluster }) => cluster)).size !== 1)
    return rateOf(episodes, EPISODES_BY_TASK);
  return rateOf(unclustered(episodes.map(({ weight: _, ...episode }) => episode)), EPISODES);
}
