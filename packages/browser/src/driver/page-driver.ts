import { messageOf } from "@tandem/core/common";
import type { Action, Point } from "@tandem/core/gui";
import type { BrowserContextOptions, Dialog, ViewportSize } from "playwright-core";
import { z } from "zod";
import type { Pace } from "../browser-process.ts";
import type { Chromium, Tab } from "../chromium.ts";
import { succeedsWithin, withDeadline } from "../deadline.ts";
import { Timeouts } from "../timeouts.ts";
import { type Controls, perform, type Refusal } from "./actions.ts";
import { NetworkActivity } from "./activity.ts";
import { FrameRuntime } from "./frames.ts";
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
const lostDocument = /context was destroyed|navigated or closed|find (default execution )?context/i;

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
  context?: Pick<BrowserContextOptions, "proxy" | "storageState">;
  /** Takes a browser that no other page shares. */
  alone?: boolean;
}

/** One page in a context of its own. After an `EnvironmentError`, close it and open another. */
export class PageDriver {
  /** Those of the deadlines, and of the waits for requests. */
  readonly timeouts = new Timeouts();
  /** How a dialog is answered. */
  answerDialog = (dialog: Dialog): void => void succeedsWithin(CLOSE_MS, dialog.accept());
  private readonly controls: Controls;
  private readonly activity: NetworkActivity;

  private constructor(
    readonly tab: Tab,
    private readonly options: DriverOptions,
  ) {
    const { viewport, middle = [viewport.width / 2, viewport.height / 2] } = options;
    const { page, session } = tab;
    this.activity = new NetworkActivity(session, this.timeouts);
    page.context().on("dialog", (dialog) => this.answerDialog(dialog));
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
      ...options.context,
      viewport: options.viewport,
      locale: "en-US",
      timezoneId: "UTC",
      acceptDownloads: false,
    };
    const tab = await (options.alone
      ? chromium.newTabAlone(context)
      : chromium.newTab(context, options.pace ?? "paced"));
    const driver = new PageDriver(tab, options);
    try {
      await withDeadline("Preparing the page", DEADLINE_MS, prepare(tab, options.script));
    } catch (error) {
      await driver.close();
      throw error;
    }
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

  async back(): Promise<Refusal> {
    const { session } = this.tab;
    const history = await this.within("Going back", session.send("Page.getNavigationHistory"));
    const { currentIndex, entries } = historySchema.parse(history);
    const entryId = entries[currentIndex - 1]?.id;
    if (entryId === undefined) return "There is no page to go back to";
    await this.within("Going back", session.send("Page.navigateToHistoryEntry", { entryId }));
    return undefined;
  }

  async forgetHistory(): Promise<void> {
    await this.within("Loading the page", this.tab.session.send("Page.resetNavigationHistory"));
  }

  /** Carries out an action within the page. Those that would leave it are refused. */
  act(action: Action): Promise<Refusal> {
    return this.within(`The ${action.type} action`, perform(action, this.controls));
  }

  /** Lets the page settle, and reads it. `prelude` is an expression to evaluate in it first. */
  observe(prelude?: string): Promise<PageReading> {
    return this.within("Reading the page", this.settled(prelude));
  }

  /** The viewport as a PNG file. */
  async screenshot(): Promise<Uint8Array> {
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

  /** Reads again whenever a request or a navigation overlapped the reading. */
  private async settled(prelude?: string): Promise<PageReading> {
    const { runtime } = this.controls;
    for (let read = 1; ; read++) {
      await this.activity.idle();
      const { changes } = this.activity;
      try {
        const seen = await (read === 1 ? runtime.observe(STEP_MS, prelude) : runtime.observe(0));
        if (this.activity.changes === changes || read === MOST_READS) return seen;
      } catch (error) {
        if (!lostDocument.test(messageOf(error)) || read === MOST_READS) throw error;
      }
    }
  }
}

async function prepare({ page, session }: Tab, script: URL): Promise<void> {
  const context = page.context();
  // This fails only when the pop-up has gone by itself.
  context.on("page", (popUp) => void succeedsWithin(CLOSE_MS, popUp.close()));
  await Promise.all([
    page.addInitScript(await pageScript(script)),
    session.send("Network.enable"),
    session.send("Page.enable"),
  ]);
}
