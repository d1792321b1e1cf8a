import type { CDPSession } from "playwright-core";

/** A request that takes longer is taken for a long poll or a stream, and no longer awaited. */
const REQUEST_MS = 3_000;
/** Documents are tracked as loading frames; the others never end. */
const unawaited = new Set(["Document", "EventSource", "Media", "Ping", "WebSocket"]);

/** Follows a page's requests and navigations, so that the driver can wait for them to end. */
export class Activity {
  /** Grows whenever something starts or ends. */
  changes = 0;
  private readonly pending = new Set<string>();
  private onIdle?: () => void;

  constructor(session: CDPSession) {
    session.on("Network.requestWillBeSent", ({ requestId, type }) => {
      if (!unawaited.has(type ?? "")) this.start(requestId);
    });
    session.on("Network.loadingFinished", ({ requestId }) => this.end(requestId));
    session.on("Network.loadingFailed", ({ requestId }) => this.end(requestId));
    session.on("Page.frameStartedLoading", ({ frameId }) => this.start(frameId));
    session.on("Page.frameStoppedLoading", ({ frameId }) => this.end(frameId));
    session.on("Page.frameDetached", ({ frameId }) => this.end(frameId));
  }

  async idle(): Promise<void> {
    if (this.pending.size === 0) return;
    let timer: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      this.onIdle = resolve;
      timer = setTimeout(resolve, REQUEST_MS);
    });
    clearTimeout(timer);
    this.pending.clear();
  }

  private start(id: string): void {
    this.changes++;
    this.pending.add(id);
  }

  private end(id: string): void {
    if (!this.pending.delete(id)) return;
    this.changes++;
    if (this.pending.size === 0) this.onIdle?.();
  }
}
