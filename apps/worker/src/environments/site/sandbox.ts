import type { Chromium } from "@tandem/browser";
import type { Fields } from "@tandem/core/common";
import {
  blankTask,
  EnvironmentError,
  type HeldWrite,
  type Sandbox,
  type SuiteTask,
} from "@tandem/core/environments";
import type { Action, Screen } from "@tandem/core/gui";
import { SiteEnvironment, type SiteLease } from "./environment.ts";

/** What a task takes from its suite, and its start page. Nothing of what it asks for. */
export function settingOf({
  start,
  reset,
  state,
  forbidden,
  files,
  maxSteps,
}: SuiteTask): SuiteTask {
  const isFixed = !start.includes("{");
  return { ...blankTask, ...(isFixed && { start }), reset, state, forbidden, files, maxSteps };
}

/** A site or an app with no task. Close it in any case. */
export class SiteSandbox implements Sandbox {
  private readonly environment: SiteEnvironment;
  private readonly writes: HeldWrite[] = [];
  private screen: Screen = {};

  /** Unless it `readsState`, it watches what pages send. */
  constructor(chromium: Chromium, lease: () => Promise<SiteLease>, readsState: boolean) {
    async function book(): Promise<SiteLease> {
      const lent = await lease();
      const task = settingOf(lent.task);
      if (readsState) return { ...lent, task };
      return { ...lent, task: { ...task, state: undefined }, readState: undefined };
    }
    const onWrites = (writes: HeldWrite[]): unknown => this.writes.push(...writes);
    this.environment = new SiteEnvironment({ chromium, book, ...(!readsState && { onWrites }) });
  }

  async reset(): Promise<Screen> {
    this.screen = (await this.environment.reset(blankTask.name, 0, "final-state")).screen;
    this.writes.length = 0;
    return this.screen;
  }

  async step(action: Action): ReturnType<Sandbox["step"]> {
    try {
      const { screen, refusal, failure } = await this.environment.step(action);
      this.screen = screen;
      return { screen, refusal: failure ?? refusal, writes: this.writes.splice(0) };
    } catch (error) {
      // An action can break an app, as by deleting its own account. The next reset has the last word.
      if (!(error instanceof EnvironmentError)) throw error;
      return { screen: this.screen, refusal: error.message, writes: [] };
    }
  }

  readState = (): Promise<Fields | undefined> => this.environment.readState();
  close = (): Promise<void> => this.environment.close();
}
