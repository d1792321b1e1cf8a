import {
  type Chromium,
  ReusableSession,
  type SessionOptions,
  type SiteSession,
} from "@tandem/browser";

/** Keeps one browser context between episodes, with an app's files in its cache. */
export class KeptSession {
  private session?: ReusableSession;

  /** Once `signal` aborts, the app is gone and nothing is kept. */
  constructor(
    private readonly chromium: Chromium,
    private readonly signal?: AbortSignal,
  ) {}

  async startSession(options: SessionOptions): Promise<SiteSession> {
    const { session } = this;
    this.session = undefined;
    if (!options.writes && session?.reuse(options)) return session;
    await session?.close();
    return ReusableSession.start(this.chromium, { ...options, showsServerErrors: true });
  }

  async endSession(session: SiteSession): Promise<void> {
    const mayStay = session instanceof ReusableSession && !this.signal?.aborted;
    if (mayStay && (await session.clear())) this.session = session;
    else await session.close();
  }

  async close(): Promise<void> {
    await this.session?.close();
  }
}
