import { SignInExpired } from "@tandem/browser";
import {
  EnvironmentError,
  type Judgement,
  type LiveProtocolName,
  type Opening,
  type Transition,
  type Veto,
} from "@tandem/core/environments";
import type { Action, Finish } from "@tandem/core/gui";
import type { OpenEnvironment } from "../runtime.ts";
import {
  NO_RULES,
  SiteEnvironment,
  type SiteEnvironmentOptions,
  type SiteLease,
} from "../site/environment.ts";
import { findTask } from "./catalogue.ts";
import type { InstallHost } from "./install.ts";
import type { AppInstance } from "./instance.ts";
import type { AppPool } from "./pool.ts";
import { awaitSaved, requireSaved } from "./saving.ts";

export interface AppEnvironmentOptions extends Omit<SiteEnvironmentOptions, "book">, InstallHost {
  pool: AppPool;
  /** The user's folder of apps. */
  appsFolder?: string;
}

/** Plays an app's tasks as a site's, on an instance that the episode has to itself. */
export class AppEnvironment implements OpenEnvironment {
  private readonly site: SiteEnvironment;
  /** Of the last episode. */
  instance?: AppInstance;

  constructor(private readonly options: AppEnvironmentOptions) {
    const { chromium, saveScreenshot, saveDownload, deadlineMs } = options;
    const book = (id: string): Promise<SiteLease> => this.lease(id);
    this.site = new SiteEnvironment({ chromium, saveScreenshot, saveDownload, deadlineMs, book });
  }

  reset = (
    task: string,
    seed: number,
    protocol?: LiveProtocolName,
    veto?: Veto,
  ): Promise<Opening> => this.explained(this.site.reset(task, seed, protocol, veto));
  step = (action: Action): Promise<Transition> => this.explained(this.site.step(action));
  judge = (finish?: Finish): Promise<Judgement> => this.explained(this.site.judge(finish));
  close = (): Promise<void> => this.site.close();

  async lease(id: string): Promise<SiteLease> {
    const { pool, appsFolder } = this.options;
    this.instance = undefined;
    const { app, task } = await findTask(id, appsFolder);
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
      readState: async () => (reads++ === 0 ? seat.seededState : instance.readState()),
      opened: (session) => requireSaved(app, session),
      // An agent may leave work unsaved for good, or end on a page that is not the app's own.
      awaitSaved: (session) => awaitSaved(app, session),
      async end(session) {
        instance.signal.removeEventListener("abort", stop);
        // Only ending the app keeps a write that it is still at out of the next episode.
        if ((await session?.awaitAnswers()) === false) await seat.close();
        else await pool.giveBack(seat);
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
