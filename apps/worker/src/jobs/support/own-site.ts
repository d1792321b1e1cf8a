import type { Episode, EpisodeSpec } from "@tandem/core/agents";
import { type Environment, kindOf, PageError, requireDisposable } from "@tandem/core/environments";
import { type Database, resolveSite, type Site } from "@tandem/db";
import { runtimeOf } from "../../environments/runtimes.ts";

/** As it stands now. Nothing for a task that is on no own site. */
export async function siteOfTask(db: Database, task: string): Promise<Site | undefined> {
  const on = await runtimeOf(task).siteOf?.(db, task);
  return on && resolveSite(db, on.name);
}

/** An own suite's task that is on no own site plays on an app that the lab runs. */
const isOnApp = (task: string, site: Site | undefined): boolean => !site && kindOf(task).hasApp;

/** Whether random actions are allowed, and are sent without approval. */
export async function mayActOn(db: Database, task: string): Promise<boolean> {
  const site = await siteOfTask(db, task);
  return site
    ? site.disposable && site.approval === "none"
    : isOnApp(task, site) || kindOf(task).disposable;
}

/** Throws `InputError`. An admin may take a site's declaration back while a run goes on. */
export async function requireStillDisposable(db: Database, task: string): Promise<void> {
  const site = await siteOfTask(db, task);
  if (!isOnApp(task, site)) requireDisposable({ tasks: [task], site }, "site");
}

/** For work that acts at random. */
export function onDisposableSites(db: Database, environment: Environment): Environment {
  return {
    ...environment,
    async reset(task, ...rest) {
      await requireStillDisposable(db, task);
      return environment.reset(task, ...rest);
    },
  };
}

/** For a start page that breaks: the episode has no steps, and the next one runs. */
export function brokenAtStart({ task, seed }: EpisodeSpec, error: unknown): Episode {
  if (!(error instanceof PageError)) throw error;
  const attempt = { steps: [], finalScreen: {}, reward: 0, failure: error.message };
  return { task, seed, instruction: "", ending: "page-failed", ...attempt };
}
