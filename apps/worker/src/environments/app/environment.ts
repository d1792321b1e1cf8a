import { SignInExpired, type SiteSession } from "@tandem/browser";
import {
  EnvironmentError,
  type Judgement,
  type LiveProtocolName,
  type Opening,
  type SiteRules,
  type Transition,
} from "@tandem/core/environments";
import type { Action, Finish } from "@tandem/core/gui";
import type { OpenEnvironment } from "../runtime.ts";
import {
  SiteEnvironment,
  type SiteEnvironmentOptions,
  type SiteLease,
} from "../site/environment.ts";
import { findTask } from "./catalogue.ts";
import type { InstallHost } from "./install.ts";
import type { AppInstance } from "./instance.ts";
import type { AppPool } from "./pool.ts";

const SAVING_MS = 10_000;
const POLL_MS = 20;

const NO_RULES: SiteRules = {
  approval: "none",
  forbidden: { controls: [], urls: [] },
  readOnlyUrls: [],
};

export interface AppEnvironmentOptions extends Omit<SiteEnvironmentOptions, "book">, InstallHost {
  pool: AppPool;
  /** The user's folder of apps. */
  appsFolder?: string;
}

/** What an agent has left unsaved for good is judged as it is. */
async function awaitSaved({ hasDialog, tab }: SiteSession, saved: string): Promise<void> {
  if (hasDialog) return;
  const waiting = tab.page.waitForFunction(saved, null, { timeout: SAVING_MS, polling: POLL_MS });
  await waiting.catch(() => undefined);
}

/** Plays an app's tasks as a site's, on an instance that the episode has to itself. */
export class AppEnvironment implements OpenEnvironment {
  private readonly site: SiteEnvironment;
  /** Of the last episode. */
  instance?: AppInstance;

  constructor(private readonly options: AppEnvironmentOptions) {
    const { chromium, saveScreenshot, saveDownload, deadlineMs } = options;
    const book = (id: string): Promise<SiteLease> => this.book(id);
    this.site = new SiteEnvironment({ chromium, saveScreenshot, saveDownload, deadlineMs, book });
  }

  reset = (task: string, seed: number, protocol?: LiveProtocolName): Promise<Opening> =>
    this.explained(this.site.reset(task, seed, protocol));
  step = (action: Action): Promise<Transition> => this.explained(this.site.step(action));
  judge = (finish?: Finish): Promise<Judgement> => this.explained(this.site.judge(finish));
  close = (): Promise<void> => this.site.close();

  private async book(id: string): Promise<SiteLease> {
    const { pool, appsFolder } = this.options;
    this.instance = undefined;
    const { app, task } = findTask(id, appsFolder);
    const seat = await pool.take(app, this.options);
    const { instance } = seat;
    this.instance = instance;
    // The instance's own signal outlasts the episode.
    const episode = new AbortController();
    const stop = (): void => episode.abort(instance.signal.reason);
    instance.signal.addEventListener("abort", stop);
    let reads = 0;
    return {
      task,
      site: { ...NO_RULES, ...instance.site },
      signal: episode.signal,
      sessions: seat,
      async readState(session) {
        if (reads++ === 0) return seat.seededState;
        if (app.saved) await awaitSaved(session, app.saved);
        return instance.readState();
      },
      end() {
        instance.signal.removeEventListener("abort", stop);
        return pool.giveBack(seat);
      },
    };
  }

  /** The browser sees only a broken connection where an app has died. */
  private async explained<T>(call: Promise<T>): Promise<T> {
    try {
      return await call;
    } catch (error) {
      if (error instanceof SignInExpired)
        throw new EnvironmentError(
          `The app "${this.instance?.app.name}" asks for a sign-in. Its seed must store the session that its cookies name.`,
        );
      if (error instanceof EnvironmentError) await this.instance?.throwIfDying();
      throw error;
    }
  }
}
