import {
  type Chromium,
  ReusableSession,
  type SessionOptions,
  type SiteSession,
} from "@tandem/browser";
import type { App } from "./folder.ts";
import type { InstallHost } from "./install.ts";
import { AppInstance } from "./instance.ts";

const IDLE_MS = 300_000;

/** An instance, and the browser context that has its files cached. */
export class AppSeat {
  private session?: ReusableSession;

  constructor(
    readonly instance: AppInstance,
    /** As it is after every restore. */
    readonly seededState: unknown,
    private readonly chromium: Chromium,
  ) {}

  async startSession(options: SessionOptions): Promise<SiteSession> {
    const { session } = this;
    this.session = undefined;
    if (session?.reuse(options)) return session;
    await session?.close();
    return ReusableSession.start(this.chromium, { ...options, showsServerErrors: true });
  }

  async endSession(session: SiteSession): Promise<void> {
    const mayStay = session instanceof ReusableSession && !this.instance.signal.aborted;
    if (mayStay && (await session.clear())) this.session = session;
    else await session.close();
  }

  async close(): Promise<void> {
    await Promise.all([this.session?.close(), this.instance.stop()]);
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
