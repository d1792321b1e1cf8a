import { z } from "zod";
import type { Session } from "../pipe.ts";

/** A request that takes longer is taken for a long poll or a stream, and no longer awaited. */
const REQUEST_MS = 3_000;
/** Documents are tracked as loading frames; the others never end. */
const unawaited = new Set(["Document", "EventSource", "Media", "Ping", "WebSocket"]);

const requestSchema = z.object({ requestId: z.string(), type: z.string().default("") });
const frameSchema = z.object({ frameId: z.string() });

/** Follows a page's requests and navigations, so that the driver can wait for them to end. */
export class Activity {
  /** Grows whenever something starts or ends. */
  changes = 0;
  private readonly pending = new Set<string>();
  private onIdle?: () => void;

  constructor(session: Session) {
    session.on("Network.requestWillBeSent", (event) => {
      const { requestId, type } = requestSchema.parse(event);
      if (!unawaited.has(type)) this.start(requestId);
    });
    for (const name of ["Network.loadingFinished", "Network.loadingFailed"]) {
      session.on(name, (event) => this.end(requestSchema.parse(event).requestId));
    }
    session.on("Page.frameStartedLoading", (event) => this.start(frameSchema.parse(event).frameId));
    for (const name of ["Page.frameStoppedLoading", "Page.frameDetached"]) {
      session.on(name, (event) => this.end(frameSchema.parse(event).frameId));
    }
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
