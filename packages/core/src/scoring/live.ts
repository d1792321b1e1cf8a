import { groupBy, InputError } from "../common/index.ts";
import { type LiveProtocolName, liveProtocols } from "../environments/index.ts";
import { quoted } from "./examples.ts";
import type { Metric } from "./metric.ts";
import { byClusterAndId, repeats } from "./order.ts";
import type { Item, Score } from "./score.ts";
import { EPISODES, EPISODES_BY_TASK, rateOf, unclustered } from "./statistics.ts";

/** How one live episode ended. The reward is the raw one, with no discount for time. */
export interface EpisodeOutcomeRecord {
  task: string;
  seed: number;
  reward: number;
}

/** `successRate` is a mean over tasks, however many seeds each has. */
export function scoreOutcomes(
  protocol: LiveProtocolName,
  outcomes: readonly EpisodeOutcomeRecord[],
): Score {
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
