import type { Chromium } from "@tandem/browser";
import {
  accessLost,
  type Environment,
  EnvironmentError,
  EpisodeStopped,
  type Opening,
  ownTaskOf,
  type Transition,
} from "@tandem/core/environments";
import type { Action } from "@tandem/core/gui";
import { accessTo, findSite, getOwnTask, recordVisit, resolveSite, type Store } from "@tandem/db";
import type { Config } from "../config.ts";
import { MiniwobEnvironment } from "./miniwob/environment.ts";
import { ensureMiniwobPages } from "./miniwob/pages.ts";
import { SiteEnvironment, type SiteLease } from "./site/environment.ts";
import { awaitTurn, type TurnOptions } from "./site/turn.ts";
import { SiteWatch } from "./site/watch.ts";

export interface LiveOptions extends TurnOptions {
  chromium: Chromium;
  store: Store;
  config: Pick<Config, "databaseUrl" | "cacheFolder" | "miniwobPages">;
  log(message: string): void;
  /** Stores a PNG file and returns its name for `Screen.image`. Without it, none is taken. */
  saveScreenshot?: (image: Uint8Array) => Promise<string>;
  /** Told when a change to its site has closed an episode, which may be between two steps. */
  onStopped?(stop: EpisodeStopped): void;
}

/** Plays any task by its id: one of MiniWoB++, or one of the lab's own suites. */
export class LiveEnvironment implements Environment {
  private readonly sites: SiteEnvironment;
  private miniwob?: MiniwobEnvironment;
  private current?: Environment;

  constructor(private readonly options: LiveOptions) {
    const { chromium, saveScreenshot } = options;
    this.sites = new SiteEnvironment({ chromium, saveScreenshot, book: (id) => this.book(id) });
  }

  async reset(task: string, seed: number): Promise<Opening> {
    await this.leaveSite();
    this.current = ownTaskOf(task) ? this.sites : await this.openMiniwob();
    return this.current.reset(task, seed);
  }

  async step(action: Action): Promise<Transition> {
    if (!this.current) throw new EnvironmentError("No episode is in progress: reset first");
    return this.current.step(action);
  }

  /** An episode that the checker did not end keeps others off its site until this is called. */
  leaveSite(): Promise<void> {
    return this.sites.close();
  }

  async close(): Promise<void> {
    await Promise.all([this.leaveSite(), this.miniwob?.close()]);
  }

  private async openMiniwob(): Promise<MiniwobEnvironment> {
    const { chromium, config, log, saveScreenshot } = this.options;
    const { cacheFolder, miniwobPages: pagesFolder } = config;
    this.miniwob ??= new MiniwobEnvironment({
      chromium,
      pagesFolder: await ensureMiniwobPages({ cacheFolder, pagesFolder, log }),
      saveScreenshot,
    });
    return this.miniwob;
  }

  /** The site is read for each episode, so that a renewed sign-in or a new origin counts at once. */
  private async book(id: string): Promise<SiteLease> {
    const { store, onStopped } = this.options;
    const task = await getOwnTask(store.db, id);
    const asked = await resolveSite(store.db, task.site);
    const turn = await awaitTurn(asked, task.parallel, this.options);
    try {
      const site = await resolveSite(store.db, task.site);
      const lost = accessLost(asked, site);
      if (lost) throw new EpisodeStopped(lost);
      const access = accessTo(store, site);
      const watch = await SiteWatch.open(store, site, () => findSite(store.db, site.id));
      const { signal } = watch;
      signal.addEventListener("abort", () => onStopped?.(signal.reason));
      return {
        task,
        site: access,
        signal,
        async end(session) {
          watch.close();
          await turn.end();
          if (session) await recordVisit(store.db, site, session);
        },
      };
    } catch (error) {
      await turn.end();
      throw error;
    }
  }
}
