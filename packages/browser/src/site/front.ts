import type { Action, Element } from "@tandem/core/gui";
import type { Dialog, Request, ViewportSize } from "playwright-core";
import type { Refusal } from "../driver/actions.ts";
import type { PageDriver } from "../driver/page-driver.ts";
import type { Confinement } from "./confinement.ts";
import { pictureOfDialog } from "./dialog-screen.ts";
import { acceptDialog, Dialogs } from "./dialogs.ts";
import { Downloads } from "./downloads.ts";
import type { OriginProxy } from "./origin-proxy.ts";
import type { SessionOptions } from "./session-options.ts";
import { Uploads } from "./uploads.ts";
import { SiteWindow, type WindowReading } from "./window.ts";
import { Windows } from "./windows.ts";

/** How soon a download starts that a link has asked for, and one that has taken a page's place. */
const ASKED_DOWNLOAD_MS = 3_000;
const ANSWERED_DOWNLOAD_MS = 500;

/** A dialog has no report. */
export type Reading = Omit<WindowReading, "report"> & Partial<WindowReading>;

/** The session's part. */
export interface FrontHost {
  options: SessionOptions;
  viewport: ViewportSize;
  originProxy?: OriginProxy;
  confinement: Confinement;
}

/** What a person would have in front of them: an open dialog, or else the newest window. */
export class Front {
  readonly windows: Windows;
  readonly dialogs: Dialogs;
  readonly downloads: Downloads;
  private readonly uploads: Uploads;
  /** The lab itself is opening a page, and no agent is there to answer. */
  private acceptsDialogs = false;
  /** What the last reading was of: a window, or the elements of a dialog. */
  private shown: SiteWindow | Element[] = [];

  constructor(
    private readonly driver: PageDriver,
    private readonly host: FrontHost,
  ) {
    const { options, viewport, confinement } = host;
    this.dialogs = new Dialogs(viewport, confinement.hold);
    this.downloads = new Downloads(driver.timeouts, !driver.tab.loan, options.saveDownload);
    this.uploads = new Uploads(driver.timeouts, options.files);
    this.windows = new Windows(this.windowOf(driver), (popUp) => this.admit(popUp));
    driver.answerDialog = (dialog) => this.meet(dialog);
    driver.tab.events
      .on("dialogclosed", (dialog) => this.dialogs.remove(dialog))
      .on("download", (download) => this.downloads.add(download))
      .on("requestfailed", (request) => this.noteFailure(request));
  }

  get viewport(): ViewportSize {
    return this.host.viewport;
  }

  /** What the browser itself says, beside the page. */
  get notices(): Element[] {
    return [...this.uploads.notices, ...this.downloads.notices];
  }

  /** One window, with no dialog, file chooser or download. */
  get isPlain(): boolean {
    return this.windows.all.length === 1 && !this.dialogs.isOpen && this.notices.length === 0;
  }

  async acceptingDialogs<T>(work: () => Promise<T>): Promise<T> {
    this.acceptsDialogs = true;
    try {
      return await work();
    } finally {
      this.acceptsDialogs = false;
    }
  }

  /** Answers the dialog, or else has `inWindow` carry the action out. */
  async act(action: Action, inWindow: (window: SiteWindow) => Promise<Refusal>): Promise<Refusal> {
    const { dialogs, windows } = this;
    if (dialogs.isOpen) return dialogs.act(action);
    if (windows.current !== this.shown) return "Another window is in front now";
    return dialogs.unlessOpen(() => windows.use(inWindow));
  }

  actInPage(action: Action, { driver }: SiteWindow): Promise<Refusal> {
    return this.uploads.act(action, driver);
  }

  /** A pop-up with no page to go back to closes. */
  async back(window: SiteWindow): Promise<Refusal> {
    if (await window.driver.back()) return undefined;
    if (window === this.windows.first) return "There is no page to go back to";
    await this.windows.close(window);
    return undefined;
  }

  /** Returns the browser's error, if there is one. A download is none. */
  async navigate(url: string): Promise<string | undefined> {
    const { isDownload, errorText } = await this.windows.current.driver.navigate(url);
    if (isDownload) this.downloads.expect(ASKED_DOWNLOAD_MS);
    return isDownload ? undefined : errorText;
  }

  async read(): Promise<Reading> {
    const { dialogs, windows, host } = this;
    const seen = await dialogs.unlessOpen(() => windows.read());
    if (!seen) {
      const elements = dialogs.show();
      this.shown = elements ?? [];
      // A person may have answered it meanwhile.
      return elements ? { elements, text: "" } : this.read();
    }
    const { current, first } = windows;
    this.shown = current;
    if (seen.report.askedForDownload) this.downloads.expect(ASKED_DOWNLOAD_MS);
    await this.uploads.settle();
    const isSiteDown =
      host.originProxy?.lastFailure !== undefined || current.responses.status >= 500;
    if (current === first || !seen.report.isErrorPage || isSiteDown) return seen;
    host.confinement.refuse("The new window could not be loaded");
    await windows.close(current);
    return this.read();
  }

  /** A PNG file. */
  async picture(): Promise<Uint8Array> {
    const { dialogs, windows, driver, shown } = this;
    const image = await dialogs.unlessOpen(() => windows.use((each) => each.driver.screenshot()));
    if (image) return image;
    if (!dialogs.isOpen) return this.picture();
    // One that has opened since the last reading is left out: nobody has looked for secrets in it.
    const elements = Array.isArray(shown) ? shown : [];
    const drawing = pictureOfDialog(elements, this.host.viewport, driver.tab.page);
    return driver.within("The screenshot", drawing);
  }

  private windowOf(driver: PageDriver): SiteWindow {
    const { options, originProxy } = this.host;
    if (!options.recording) this.uploads.intercept(driver.tab);
    return new SiteWindow(driver, options.site.origins, originProxy);
  }

  private async admit(driver: PageDriver): Promise<SiteWindow> {
    const window = this.windowOf(driver);
    await Promise.all([
      this.host.confinement.coverWindow(driver.tab),
      window.responses.catchUp(driver.tab),
    ]);
    await this.host.options.onWindow?.(driver.tab);
    return window;
  }

  private meet(dialog: Dialog): void {
    const { recording, onDialog } = this.host.options;
    if (this.acceptsDialogs || (recording && !onDialog)) {
      acceptDialog(dialog);
      return;
    }
    this.dialogs.add(dialog);
    for (const { driver } of this.windows.all) driver.interrupt();
    onDialog?.(dialog);
  }

  /** Only this tells of a pop-up's first request, and of a page that turns out to be a file. */
  private noteFailure(request: Request): void {
    if (!request.isNavigationRequest()) return;
    const { confinement } = this.host;
    const url = request.url();
    // A blob is a file of the page's own making.
    const objection = url.startsWith("blob:") ? undefined : confinement.objectionTo(url);
    if (this.windows.isOpening) confinement.refuse(objection);
    if (request.failure()?.errorText !== "net::ERR_ABORTED") return;
    this.windows.stopAwaiting();
    if (!objection) this.downloads.expect(ANSWERED_DOWNLOAD_MS);
  }
}
