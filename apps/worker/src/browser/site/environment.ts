import {
  type Environment,
  EnvironmentError,
  type Opening,
  PageError,
  SolvedAtStart,
  type Transition,
} from "@tandem/core/agent";
import { FULL_REWARD } from "@tandem/core/exploration";
import type { Action, Screen } from "@tandem/core/gui";
import type { Check, SiteAccess } from "@tandem/core/sites";
import { instantiate, type OwnTask, type TaskInstance } from "@tandem/core/suites";
import type { Chromium } from "../chromium.ts";
import { type SessionOptions, SiteSession } from "./session.ts";

/** What one episode needs. */
export interface Booking {
  task: OwnTask;
  site: SiteAccess;
  /** Called when the episode is over, with its session if one was started. */
  end?(session: SiteSession | undefined): Promise<void>;
}

export interface SiteEnvironmentOptions
  extends Pick<SessionOptions, "saveScreenshot" | "deadlineMs"> {
  chromium: Chromium;
  book(task: string): Promise<Booking>;
}

/** Resets the site, and opens the start page. Throws `SolvedAtStart`. */
export async function openTask(session: SiteSession, instance: TaskInstance): Promise<Screen> {
  if (instance.reset) await session.visit(instance.reset);
  const screen = await session.open(instance.start);
  if (!session.passes(instance.check)) return screen;
  throw new SolvedAtStart(
    `The checker passes before any action, with seed ${instance.values.seed}. Make it stricter, or reset the site.`,
  );
}

/** The tasks of own suites. Each episode has a session of its own. */
export class SiteEnvironment implements Environment {
  private booking?: Booking;
  private session?: SiteSession;
  private standing?: { check: Check; screen: Screen };

  constructor(private readonly options: SiteEnvironmentOptions) {}

  async reset(id: string, seed: number): Promise<Opening> {
    await this.close();
    const { chromium, book, ...options } = this.options;
    this.booking = await book(id);
    try {
      const { task, site } = this.booking;
      const instance = instantiate(task, seed, site.origins);
      const { forbidden, maxSteps } = task;
      this.session = await SiteSession.start(chromium, { ...options, site, forbidden });
      const screen = await openTask(this.session, instance);
      this.standing = { check: instance.check, screen };
      return { instruction: instance.instruction, screen, maxSteps };
    } catch (error) {
      await this.close();
      throw error;
    }
  }

  async step(action: Action): Promise<Transition> {
    const { session, standing } = this;
    if (!session || !standing) throw new EnvironmentError("No episode is in progress: reset first");
    if (action.type === "navigate" && standing.check.urlIncludes !== undefined)
      return {
        screen: standing.screen,
        refusal: "This task is checked by its URL, so none may be entered",
      };
    try {
      const transition = await session.step(action);
      standing.screen = transition.screen;
      if (!session.passes(standing.check)) return transition;
      await this.close();
      return { ...transition, reward: FULL_REWARD };
    } catch (error) {
      await this.close();
      if (!(error instanceof PageError)) throw error;
      return { screen: standing.screen, reward: 0, failure: error.message };
    }
  }

  /** Ends the episode in progress. The next `reset` starts another. */
  async close(): Promise<void> {
    const { booking, session } = this;
    this.booking = undefined;
    this.session = undefined;
    this.standing = undefined;
    await session?.close();
    await booking?.end?.(session);
  }
}
