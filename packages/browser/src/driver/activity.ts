import { z } from "zod";
import type { DevToolsSession } from "../pipe.ts";
import type { Timeouts } from "../timeouts.ts";

/** A request that takes longer is taken for a long poll or a stream, and no longer awaited. */
const REQUEST_MS = 3_000;
/** Documents are tracked as loading frames; the others never end. */
const unawaited = new Set(["Document", "EventSource", "Media", "Ping", "WebSocket"]);
const PARSING = Symbol("parsing");

const requestSchema = z.object({
  requestId: z.string(),
  type: z.string().default(""),
  frameId: z.string().optional(),
});
const frameSchema = z.object({ frameId: z.string() });
const navigatedSchema = z.object({
  frame: z.object({ id: z.string(), parentId: z.string().optional() }),
});

/** Follows a page's requests and navigations, so that the driver can wait for them to end. */
export class NetworkActivity {
  /** Grows whenever something starts or ends. */
  changes = 0;
  private readonly pending = new Set<string>();
  private mainFrame?: string;
  /** The request for the page's next document, until that arrives and is parsed. */
  private navigation?: string | typeof PARSING;
  private wake?: () => void;

  constructor(
    private readonly session: DevToolsSession,
    private readonly timeouts: Timeouts,
  ) {
    session.on("Network.requestWillBeSent", (event) => {
      const { requestId, type, frameId } = requestSchema.parse(event);
      if (!unawaited.has(type)) this.start(requestId);
      if (type === "Document" && frameId === this.mainFrame) this.navigation = requestId;
    });
    for (const name of ["Network.loadingFinished", "Network.loadingFailed"]) {
      session.on(name, (event) => {
        const { requestId } = requestSchema.parse(event);
        this.end(requestId);
        this.arrive(requestId);
      });
    }
    session.on("Page.frameStartedLoading", (event) => this.start(frameSchema.parse(event).frameId));
    for (const name of ["Page.frameStoppedLoading", "Page.frameDetached"]) {
      session.on(name, (event) => {
        const { frameId } = frameSchema.parse(event);
        this.end(frameId);
        if (frameId === this.mainFrame) this.arrive(this.navigation);
      });
    }
    session.on("Page.frameNavigated", (event) => {
      const { id, parentId } = navigatedSchema.parse(event).frame;
      if (parentId !== undefined) return;
      this.mainFrame = id;
      this.navigation = PARSING;
    });
    session.on("Page.domContentEventFired", () => this.arrive(PARSING));
  }

  /** A new document and its scripts are awaited for as long as the caller's deadline allows. */
  async idle(): Promise<void> {
    do {
      while (!(await this.until(() => this.navigation === undefined))) {
        // This fails if the page or the browser has gone, and no event would ever come.
        await this.session.send("Target.getTargetInfo");
      }
      await this.until(() => this.pending.size === 0);
    } while (this.navigation !== undefined);
    this.pending.clear();
  }

  /** False if it does not come to hold within `REQUEST_MS`. */
  private async until(holds: () => boolean): Promise<boolean> {
    if (holds()) return true;
    let cancel: (() => void) | undefined;
    await new Promise<void>((resolve) => {
      this.wake = () => {
        if (holds()) resolve();
      };
      cancel = this.timeouts.after(REQUEST_MS, resolve);
    });
    cancel?.();
    return holds();
  }

  private start(id: string): void {
    this.changes++;
    this.pending.add(id);
  }

  private end(id: string): void {
    if (!this.pending.delete(id)) return;
    this.changes++;
    this.wake?.();
  }

  private arrive(stage: typeof this.navigation): void {
    if (this.navigation !== stage) return;
    this.navigation = undefined;
    this.wake?.();
  }
}
