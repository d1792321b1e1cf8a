import type { Action, Point } from "@tandem/core/gui";
import type { BrowserContextOptions, Dialog, Page, ViewportSize } from "playwright-core";
import { z } from "zod";
import type { Pace } from "../browser-process.ts";
import type { Chromium, Tab } from "../chromium.ts";
import { succeedsWithin, withDeadline } from "../deadline.ts";
import { Timeouts } from "../timeouts.ts";
import { type Controls, perform, type Refusal } from "./actions.ts";
import { NetworkActivity } from "./activity.ts";
import { FrameRuntime, isDocumentLost, type ReadOptions } from "./frames.ts";
import { Keyboard } from "./keyboard.ts";
import { Mouse } from "./mouse.ts";
import { pageScript } from "./page-script.ts";
import type { PageReading } from "./protocol.ts";

const DEADLINE_MS = 30_000;
const CLOSE_MS = 5_000;
/** The page's time that passes with each screen. */
const STEP_MS = 500;
/** A page that keeps fetching is read as it is after this many tries. */
const MOST_READS = 6;

const captureSchema = z.object({ data: z.string() });
const navigatedSchema = z.object({
  errorText: z.string().optional(),
  isDownload: z.boolean().optional(),
});
const historySchema = z.object({
  currentIndex: z.number(),
  entries: z.array(z.object({ id: z.number() })),
});

export interface DriverOptions {
  /** The module that starts a `Runtime` in each frame. */
  script: URL;
  pace?: Pace;
  viewport: ViewportSize;
  /** Where a scroll without a point turns the wheel. By default, the viewport's middle. */
  middle?: Point;
  /** How long one call may take. */
  deadlineMs?: number;
  context?: Pick<
    BrowserContextOptions,
    "proxy" | "storageState" | "httpCredentials" | "acceptDownloads"
  >;
  /** Each reading has the visible text. */
  readsText?: boolean;
  /** Takes a browser that no other page shares. */
  alone?: boolean;
}

/** One page in a context of its own, or a pop-up of one. After an `EnvironmentError`, close it and open another. */
export class PageDriver {
  /** For each dialog of the context. */
  answerDialog = (dialog: Dialog): void => void succeedsWithin(CLOSE_MS, dialog.accept());
  /** For each window that opens in the context. This fails only when it has gone by itself. */
  onPopUp = (page: Page): void => void succeedsWithin(CLOSE_MS, page.close());
  readsText?: boolean;
  private readonly controls: Omit<Controls, "interrupted">;
  /** `back` never goes behind this entry of the history. */
  private firstEntry = 0;
  private interruption = new AbortController();
  private readonly activity: NetworkActivity;

  private constructor(
    readonly tab: Tab,
    private readonly options: DriverOptions,
    /** Those of the deadlines, and of the waits for requests. */
    readonly timeouts = new Timeouts(),
  ) {
    const { viewport, middle = [viewport.width / 2, viewport.height / 2] } = options;
    const { page, session } = tab;
    this.readsText = options.readsText;
    this.activity = new NetworkActivity(session, this.timeouts, tab.loan && tab.targetId);
    this.controls = {
      runtime: new FrameRuntime(page.mainFrame(), session),
      mouse: new Mouse(session),
      keyboard: new Keyboard(session, page),
      viewport,
      middle,
    };
  }

  static async open(chromium: Chromium, options: DriverOptions): Promise<PageDriver> {
    const context = {
      acceptDownloads: false,
      ...options.context,
      viewport: options.viewport,
      locale: "en-US",
      timezoneId: "UTC",
    };
    const tab = await (options.alone
      ? chromium.newTabAlone(context)
      : chromium.newTab(context, options.pace ?? "paced"));
    const driver = new PageDriver(tab, options);
    const pages = tab.page.context();
    driver.hearWindows();
    try {
      const script = await pageScript(options.script);
      const preparing = Promise.all([pages.addInitScript(script), enableEvents(tab)]);
      await withDeadline("Preparing the page", DEADLINE_MS, preparing);
    } catch (error) {
      await driver.close();
      throw error;
    }
    return driver;
  }

  /** Drives a borrowed page from where it stands. The caller puts the runtime into its frames. */
  static async borrow(tab: Tab, options: DriverOptions): Promise<PageDriver> {
    const driver = new PageDriver(tab, options);
    driver.hearWindows();
    await driver.within("Preparing the page", enableEvents(tab));
    driver.firstEntry = (await driver.history()).currentIndex;
    return driver;
  }

  /** Drives a window that has opened in this one's context, at the same size. */
  async popUp(page: Page): Promise<PageDriver> {
    const driver = new PageDriver(
      await this.tab.attach(page),
      { ...this.options, readsText: this.readsText },
      this.timeouts,
    );
    await Promise.all([enableEvents(driver.tab), page.setViewportSize(this.options.viewport)]);
    await page.waitForLoadState("domcontentloaded", { timeout: 0 });
    return driver;
  }

  async load(url: string): Promise<void> {
    await this.within("Loading the page", this.tab.page.goto(url, { timeout: 0 }));
  }

  /** Resolves once the server has answered. The next reading waits for the rest. */
  async navigate(url: string): Promise<z.infer<typeof navigatedSchema>> {
    const navigated = this.tab.session.send("Page.navigate", { url });
    return navigatedSchema.parse(await this.within("Loading the page", navigated));
  }

  /** Goes to a blank page, with the pointer outside it. */
  async leave(): Promise<void> {
    await this.navigate("about:blank");
    await this.activity.idle();
    await this.controls.mouse.move([-1, -1]);
  }

  /** False if there is no page to go back to. */
  async back(): Promise<boolean> {
    const { session } = this.tab;
    const { currentIndex, entries } = await this.history();
    const entryId = entries[currentIndex - 1]?.id;
    if (entryId === undefined || currentIndex <= this.firstEntry) return false;
    await this.within("Going back", session.send("Page.navigateToHistoryEntry", { entryId }));
    return true;
  }

  async forgetHistory(): Promise<void> {
    await this.within("Loading the page", this.tab.session.send("Page.resetNavigationHistory"));
  }

  /** Carries out an action within the page. Those that would leave it are refused. */
  act(action: Action): Promise<Refusal> {
    const controls = { ...this.controls, interrupted: this.interruption.signal };
    return this.within(`The ${action.type} action`, perform(action, controls));
  }

  /** The calls that are under way, which a dialog has stopped, fail when they could go on. */
  interrupt(): void {
    this.interruption.abort();
    this.interruption = new AbortController();
  }

  /** Lets the page settle, and reads it. `prelude` is an expression to evaluate in it first. */
  observe(prelude?: string): Promise<PageReading> {
    return this.within("Reading the page", this.settled({ prelude, withText: this.readsText }));
  }

  /** The viewport as a PNG file. */
  async screenshot(): Promise<Uint8Array> {
    const { page, loan } = this.tab;
    // Its owner may have given it more than one pixel for each of a screen's.
    if (loan)
      return this.within("The screenshot", page.screenshot({ scale: "css", caret: "initial" }));
    const capture = this.tab.session.send("Page.captureScreenshot", { optimizeForSpeed: true });
    return Buffer.from(
      captureSchema.parse(await this.within("The screenshot", capture)).data,
      "base64",
    );
  }

  close(): Promise<void> {
    return this.tab.close();
  }

  within<T>(what: string, work: Promise<T>): Promise<T> {
    return withDeadline(what, this.options.deadlineMs ?? DEADLINE_MS, work, this.timeouts);
  }

  private hearWindows(): void {
    this.tab.events
      .on("dialog", (dialog) => this.answerDialog(dialog))
      .on("page", (page) => this.onPopUp(page));
  }

  private async history(): Promise<z.infer<typeof historySchema>> {
    const history = this.tab.session.send("Page.getNavigationHistory");
    return historySchema.parse(await this.within("Reading the history", history));
  }

  /** Reads again whenever a request or a navigation overlapped the reading. */
  private async settled({ prelude, withText }: ReadOptions): Promise<PageReading> {
    const { runtime } = this.controls;
    const { signal } = this.interruption;
    for (let read = 1; ; read++) {
      await this.activity.idle();
      signal.throwIfAborted();
      const { changes } = this.activity;
      try {
        const seen = await (read === 1
          ? runtime.observe(STEP_MS, { prelude, withText })
          : runtime.observe(0, { withText }));
        const isStale = seen.isEarly || this.activity.changes !== changes;
        if (!isStale || read === MOST_READS) return seen;
      } catch (error) {
        if (!isDocumentLost(error) || read === MOST_READS) throw error;
      }
    }
  }
}

function enableEvents({ session }: Tab): Promise<unknown> {
  // The page's process would keep up to 200 MB of answers, which nothing asks for.
  const buffers = { maxTotalBufferSize: 0, maxResourceBufferSize: 0 };
  return Promise.all([session.send("Network.enable", buffers), session.send("Page.enable")]);
}
