import { z } from "zod";
import type { DevToolsSession } from "../pipe.ts";
import type { Timeouts } from "../timeouts.ts";

/** A request that takes longer is taken for a long poll or a stream, and no longer awaited. */
const REQUEST_MS = 3_000;
/** Documents are tracked as loading frames; the others never end. */
const unawaited = new Set(["Document", "EventSource", "Media", "Ping", "WebSocket"]);
/** A request that starts this soon after a long poll of its path has ended is the next one. */
const NEXT_POLL_MS = 1_000;
const PARSING = Symbol("parsing");

const requestSchema = z.object({
  requestId: z.string(),
  type: z.string().default(""),
  frameId: z.string().optional(),
  request: z.object({ url: z.string() }).optional(),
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
  /** The request for the page's next document, until that arrives and is parsed. */
  private navigation?: string | typeof PARSING;
  private readonly waiting = new Set<() => void>();
  /** By request, until it ends. */
  private readonly paths = new Map<string, string>();
  private readonly longPolls = new Set<string>();
  /** When the last long poll of each path ended. */
  private readonly pollsEnded = new Map<string, number>();

  constructor(
    private readonly session: DevToolsSession,
    private readonly timeouts: Timeouts,
    /** Given for a page that has its document already. */
    private mainFrame?: string,
  ) {
    session.on("Network.requestWillBeSent", (event) => {
      const { requestId, type, frameId, request } = requestSchema.parse(event);
      if (!unawaited.has(type)) this.request(requestId, request?.url ?? "");
      if (type === "Document" && frameId === this.mainFrame) this.navigation = requestId;
    });
    for (const name of ["Network.loadingFinished", "Network.loadingFailed"]) {
      session.on(name, (event) => {
        const { requestId } = requestSchema.parse(event);
        this.answer(requestId);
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
    for (const id of this.pending) if (this.paths.has(id)) this.longPolls.add(id);
    this.pending.clear();
  }

  /** False if it does not come to hold within `REQUEST_MS`. */
  private async until(holds: () => boolean): Promise<boolean> {
    if (holds()) return true;
    let cancel: (() => void) | undefined;
    let wake: (() => void) | undefined;
    await new Promise<void>((resolve) => {
      wake = () => {
        if (holds()) resolve();
      };
      this.waiting.add(wake);
      cancel = this.timeouts.after(REQUEST_MS, resolve);
    });
    cancel?.();
    if (wake) this.waiting.delete(wake);
    return holds();
  }

  private request(id: string, url: string): void {
    const [path = ""] = url.split("?", 1);
    this.paths.set(id, path);
    const ended = this.pollsEnded.get(path) ?? Number.NEGATIVE_INFINITY;
    this.pollsEnded.delete(path);
    if (performance.now() - ended < NEXT_POLL_MS) this.longPolls.add(id);
    else this.start(id);
  }

  private answer(id: string): void {
    const path = this.paths.get(id);
    this.paths.delete(id);
    if (path && this.longPolls.delete(id)) this.pollsEnded.set(path, performance.now());
    this.end(id);
  }

  private start(id: string): void {
    this.changes++;
    this.pending.add(id);
  }

  private end(id: string): void {
    if (!this.pending.delete(id)) return;
    this.changes++;
    for (const wake of this.waiting) wake();
  }

  private arrive(stage: typeof this.navigation): void {
    if (this.navigation !== stage) return;
    this.navigation = undefined;
    for (const wake of this.waiting) wake();
  }
}
