import type { Episode, EpisodeSpec } from "@tandem/core/agents";
import { type Environment, PageError, requireDisposable } from "@tandem/core/environments";
import { type Database, resolveSite, type Site } from "@tandem/db";
import { runtimeOf } from "../../environments/runtimes.ts";

/** As it stands now. Nothing for a task that is on no own site. */
export async function siteOfTask(db: Database, task: string): Promise<Site | undefined> {
  const on = await runtimeOf(task).siteOf?.(db, task);
  return on && resolveSite(db, on.name);
}

/** For work that acts at random. An admin may take a site's declaration back while a run goes on. */
export function onDisposableSites(db: Database, environment: Environment): Environment {
  return {
    ...environment,
    async reset(task, seed, protocol) {
      requireDisposable({ tasks: [task], site: await siteOfTask(db, task) }, "site");
      return environment.reset(task, seed, protocol);
    },
  };
}

/** For a start page that breaks: the episode has no steps, and the next one runs. */
export function brokenAtStart({ task, seed }: EpisodeSpec, error: unknown): Episode {
  if (!(error instanceof PageError)) throw error;
  const attempt = { steps: [], finalScreen: {}, reward: 0, failure: error.message };
  return { task, seed, instruction: "", ending: "page-failed", ...attempt };
}
