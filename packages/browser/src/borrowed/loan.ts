import { EventEmitter } from "node:events";
import type { Dialog, Download, Page, Request } from "playwright-core";
import { succeedsWithin } from "../deadline.ts";
import type { PausedRequest } from "../paused-request.ts";
import { frameOf, Routes } from "./routes.ts";

const UNDO_MS = 5_000;

/** The use of someone else's page for a while. Their context's other pages are left alone. */
export class Loan {
  /** Of the page and the windows that it opens. */
  readonly events = new EventEmitter();
  private readonly windows = new Set<Page>();
  private readonly dialogs = new Set<Dialog>();
  private readonly undoing: (() => unknown)[] = [];

  constructor(private readonly page: Page) {
    const context = page.context();
    const onFailure = (request: Request): void => {
      if (this.owns(request)) this.events.emit("requestfailed", request);
    };
    context.on("requestfailed", onFailure);
    this.onEnd(() => context.off("requestfailed", onFailure));
    this.follow(page);
  }

  /** The latest is undone first. */
  onEnd(undo: () => unknown): void {
    this.undoing.push(undo);
  }

  intercept(screen: (request: PausedRequest) => void): Promise<void> {
    const routes = new Routes(this.page, (request) => this.owns(request), screen);
    this.onEnd(() => routes.stop());
    return routes.start();
  }

  /** A step fails only when the page has closed or hangs, and the others are then still taken. */
  async end(): Promise<void> {
    // An open dialog would stop every call to its page.
    const dismissals = [...this.dialogs].map((dialog) => () => dialog.dismiss());
    const popUps = [...this.windows].slice(1).map((popUp) => () => popUp.close());
    for (const undo of [...dismissals, ...popUps, ...this.undoing.splice(0).reverse()])
      await succeedsWithin(UNDO_MS, Promise.resolve(undo()));
  }

  /** Nothing tells whose a pop-up's first request is, so it counts as ours. */
  private owns(request: Request): boolean {
    const worker = request.serviceWorker();
    if (worker) {
      const { origin } = new URL(worker.url());
      const frames = [...this.windows].flatMap((page) => page.frames());
      return frames.some((frame) => frame.url().startsWith(`${origin}/`));
    }
    const frame = frameOf(request);
    return !frame || this.windows.has(frame.page());
  }

  private follow(page: Page): void {
    const { events, dialogs } = this;
    const onDialog = (dialog: Dialog): void => {
      dialogs.add(dialog);
      events.emit("dialog", dialog);
    };
    const onDialogClosed = (dialog: Dialog): void => {
      dialogs.delete(dialog);
      events.emit("dialogclosed", dialog);
    };
    const onDownload = (download: Download): void => void events.emit("download", download);
    const onPopUp = (popUp: Page): void => {
      this.follow(popUp);
      events.emit("page", popUp);
    };
    this.windows.add(page);
    page.on("dialog", onDialog).on("dialogclosed", onDialogClosed);
    page.on("download", onDownload).on("popup", onPopUp);
    this.onEnd(() => {
      page.off("dialog", onDialog).off("dialogclosed", onDialogClosed);
      page.off("download", onDownload).off("popup", onPopUp);
    });
  }
}
