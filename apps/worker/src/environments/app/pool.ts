import type { Chromium } from "@tandem/browser";
import { KeptSession } from "../site/kept-session.ts";
import type { App } from "./folder.ts";
import type { InstallHost } from "./install.ts";
import { AppInstance } from "./instance.ts";

const IDLE_MS = 300_000;

/** An instance, and the browser context that has its files cached. */
export class AppSeat extends KeptSession {
  constructor(
    readonly instance: AppInstance,
    /** As it is after every restore. */
    readonly seededState: unknown,
    chromium: Chromium,
  ) {
    super(chromium, instance.signal);
  }

  override async close(): Promise<void> {
    await Promise.all([super.close(), this.instance.stop()]);
  }
}

/** Keeps one instance of each app between episodes. Episodes at the same time get one each. */
export class AppPool {
  private readonly idle = new Map<string, { seat: AppSeat; timer: NodeJS.Timeout }>();

  constructor(private readonly chromium: Chromium) {}

  /** With the seeded data. Throws `EnvironmentError`. */
  async take(app: App, host: InstallHost): Promise<AppSeat> {
    const kept = this.remove(app.name);
    // The same object, unless its folder has changed.
    if (kept?.instance.app === app && !kept.instance.signal.aborted) {
      await kept.instance.restore().catch(async (error: unknown) => {
        await kept.close();
        throw error;
      });
      return kept;
    }
    await kept?.close();
    const instance = await AppInstance.start(app, host);
    return new AppSeat(instance, await instance.readState(), this.chromium);
  }

  async giveBack(seat: AppSeat): Promise<void> {
    const { app, signal } = seat.instance;
    if (signal.aborted || this.idle.has(app.name)) return seat.close();
    const timer = setTimeout(() => this.remove(app.name)?.close(), IDLE_MS).unref();
    this.idle.set(app.name, { seat, timer });
  }

  async close(): Promise<void> {
    await Promise.all([...this.idle.keys()].map((name) => this.remove(name)?.close()));
  }

  private remove(name: string): AppSeat | undefined {
    const kept = this.idle.get(name);
    clearTimeout(kept?.timer);
    this.idle.delete(name);
    return kept?.seat;
  }
}
