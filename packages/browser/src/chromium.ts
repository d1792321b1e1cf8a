import { messageOf } from "@tandem/core/common";
import { EnvironmentError } from "@tandem/core/environments";
import {
  type Browser,
  type BrowserContextOptions,
  chromium,
  type Dialog,
  type Download,
  type Page,
  type Request,
} from "playwright-core";
import { z } from "zod";
import type { Loan } from "./borrowed/loan.ts";
import { BrowserProcess, type Pace } from "./browser-process.ts";
import { succeedsWithin, withDeadline } from "./deadline.ts";
import { preferHeadlessShell } from "./headless-shell.ts";
import type { DevToolsSession, Pipe } from "./pipe.ts";
import { removeAbandonedProfiles } from "./profiles.ts";

const LAUNCH_MS = 60_000;
const ANSWER_MS = 5_000;
/** Browsers that are kept for the next page that needs one alone. */
const MOST_SPARE = 4;

const attachedSchema = z.object({ sessionId: z.string() });

export interface ChromiumOptions {
  executablePath: string;
  /** With windows, for a person. */
  headed?: boolean;
}

/** What happens in a page and in the windows that it opens, as a Playwright context tells it. */
export interface WindowEvents {
  on(event: "dialog" | "dialogclosed", listener: (dialog: Dialog) => void): this;
  on(event: "download", listener: (download: Download) => void): this;
  on(event: "requestfailed", listener: (request: Request) => void): this;
  on(event: "page", listener: (popUp: Page) => void): this;
}

/** A page. Unless it is borrowed, it shares no cookies, storage or cache with any other. */
export interface Tab {
  page: Page;
  events: WindowEvents;
  /** Present when the page is someone else's, and must be given back as it was. */
  loan?: Loan;
  /** For the calls that must be quick. */
  session: DevToolsSession;
  /** Also the id of its main frame. */
  targetId: string;
  /** The session of the whole browser, where that holds no other context. */
  browser?: DevToolsSession;
  /** For a window that has opened in the same context. */
  attach(popUp: Page): Promise<Tab>;
  /** If the page does not close, its browser is hung or dead, and is replaced. */
  close(): Promise<void>;
}

interface Running {
  process: BrowserProcess;
  browser: Browser;
  /** Pages are attached through this, because Playwright claims what the pipe itself attaches. */
  session: DevToolsSession;
}

/** A browser process for each pace, launched on first use and replaced when it dies or stops answering. */
export class Chromium {
  private readonly running = new Map<Pace, Promise<Running>>();
  /** Those that serve one context at a time. */
  private readonly single = new Set<Promise<Running>>();
  private readonly spare: Promise<Running>[] = [];

  constructor(private readonly options: ChromiumOptions) {}

  async newTab(options: BrowserContextOptions, pace: Pace): Promise<Tab> {
    return withDeadline("Opening a page", LAUNCH_MS, openTab(await this.answering(pace), options));
  }

  /**
   * A page in a browser that has no other. Only a session of the whole browser sees the requests of
   * every worker and of pages that have gone, and it is not told whose they are.
   */
  async newTabAlone(options: BrowserContextOptions): Promise<Tab> {
    const last = this.spare.pop();
    // Never the headless shell, in which speculation rules fetch pages past every request filter.
    const taken = this.working(last, this.options.executablePath, "paced");
    if (last) this.single.delete(last);
    this.single.add(taken);
    const discard = async (): Promise<void> => {
      this.single.delete(taken);
      await stopLaunched(taken);
    };
    try {
      const running = await taken;
      const opening = Promise.all([
        openTab(running, options),
        attachToBrowser(running.process.pipe),
      ]);
      const [tab, browser] = await withDeadline("Opening a page", LAUNCH_MS, opening);
      const release = async (): Promise<void> => {
        const isClean = await succeedsWithin(ANSWER_MS, closeAlone(running, tab, browser));
        if (isClean && this.single.has(taken) && this.spare.length < MOST_SPARE)
          this.spare.push(taken);
        else await discard();
      };
      let released: Promise<void> | undefined;
      return { ...tab, browser, close: () => (released ??= release()) };
    } catch (error) {
      await discard();
      throw error;
    }
  }

  /** The id of the browser's process group. The browser is launched if need be. */
  async processId(pace: Pace): Promise<number | undefined> {
    return (await this.answering(pace)).process.id;
  }

  async close(): Promise<void> {
    const closing = [...this.running.values(), ...this.single].map(stopLaunched);
    this.running.clear();
    this.single.clear();
    this.spare.length = 0;
    await Promise.all(closing);
  }

  /** Callers queue behind each other, so that they never launch two browsers. */
  private answering(pace: Pace): Promise<Running> {
    const { executablePath, headed } = this.options;
    const program = headed ? executablePath : preferHeadlessShell(executablePath);
    const running = this.working(this.running.get(pace), program, pace);
    this.running.set(pace, running);
    return running;
  }

  /** The last browser if it still answers, or else a new one. */
  private working(
    last: Promise<Running> | undefined,
    program: string,
    pace: Pace,
  ): Promise<Running> {
    const launch = (): Promise<Running> => this.launch(program, pace);
    const keepOrReplace = async (running: Running): Promise<Running> => {
      const answer = running.session.send("Browser.getVersion");
      if (await succeedsWithin(ANSWER_MS, answer)) return running;
      await stop(running.process);
      return launch();
    };
    return last?.then(keepOrReplace, launch) ?? launch();
  }

  private async launch(program: string, pace: Pace): Promise<Running> {
    await removeAbandonedProfiles();
    const process = new BrowserProcess(program, pace, this.options.headed);
    try {
      return await withDeadline("Connecting", LAUNCH_MS, connect(process));
    } catch (error) {
      await stop(process);
      throw new EnvironmentError(
        `Could not launch ${program}: ${await process.gone}\n${messageOf(error)}`,
      );
    }
  }
}

function stop(process: BrowserProcess): Promise<void> {
  return withDeadline("Closing the browser", LAUNCH_MS, process.kill());
}

/** A failed launch was reported to whoever asked for it, and left nothing to close. */
function stopLaunched(launching: Promise<Running>): Promise<void> {
  return launching.then(
    (running) => stop(running.process),
    () => undefined,
  );
}

async function attachToBrowser(pipe: Pipe): Promise<DevToolsSession> {
  const { sessionId } = attachedSchema.parse(await pipe.call("Target.attachToBrowserTarget"));
  return pipe.adopt(sessionId);
}

/** The context goes first: detaching lets go of the requests that the session has paused. */
async function closeAlone(
  { process }: Running,
  { page }: Tab,
  browser: DevToolsSession,
): Promise<void> {
  await page.context().close();
  await process.pipe.call("Target.detachFromTarget", { sessionId: browser.id });
  browser.forget();
}

async function connect(process: BrowserProcess): Promise<Running> {
  const { pipe } = process;
  const session = await attachToBrowser(pipe);
  const browser = await chromium.connectOverCDP(pipe.forPlaywright);
  // Playwright would let each shared worker run at once, which can be before its guard is in.
  const excluded = ["browser", "tab", "shared_worker"].map((type) => ({ type, exclude: true }));
  await pipe.call("Target.setAutoAttach", {
    autoAttach: true,
    waitForDebuggerOnStart: true,
    flatten: true,
    filter: [...excluded, {}],
  });
  return { process, session, browser };
}

async function openTab(running: Running, options: BrowserContextOptions): Promise<Tab> {
  const context = await running.browser.newContext(options);
  const tab = await attach(running, await context.newPage());
  return { ...tab, close: async () => void (await succeedsWithin(ANSWER_MS, context.close())) };
}

async function attach(running: Running, page: Page): Promise<Tab> {
  const asking = await page.context().newCDPSession(page);
  const { targetId } = (await asking.send("Target.getTargetInfo")).targetInfo;
  await asking.detach();
  const attached = await running.session.send("Target.attachToTarget", { targetId, flatten: true });
  const session = running.process.pipe.adopt(attachedSchema.parse(attached).sessionId);
  const close = async (): Promise<void> => void (await succeedsWithin(ANSWER_MS, page.close()));
  page.once("close", () => session.forget());
  const events = page.context();
  return { page, events, session, targetId, attach: (popUp) => attach(running, popUp), close };
}
