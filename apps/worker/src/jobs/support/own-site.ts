import type { Episode, EpisodeSpec } from "@tandem/core/agents";
import {
  type Environment,
  ownTaskOf,
  PageError,
  requireDisposable,
} from "@tandem/core/environments";
import { type Database, getOwnTask, resolveSite } from "@tandem/db";

/** For work that acts at random. An admin may take a site's declaration back while a run goes on. */
export function onDisposableSites(db: Database, environment: Environment): Environment {
  return {
    async reset(task, seed) {
      if (ownTaskOf(task))
        requireDisposable(await resolveSite(db, (await getOwnTask(db, task)).site), "site");
      return environment.reset(task, seed);
    },
    step: (action) => environment.step(action),
  };
}

/** For a start page that breaks: the episode has no steps, and the next one runs. */
export function brokenAtStart({ task, seed }: EpisodeSpec, error: unknown): Episode {
  if (!(error instanceof PageError)) throw error;
  const attempt = { steps: [], finalScreen: {}, reward: 0, failure: error.message };
  return { task, seed, instruction: "", ending: "page-failed", ...attempt };
}
