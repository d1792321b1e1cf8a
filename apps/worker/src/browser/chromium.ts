import {
  type Browser,
  type BrowserContext,
  type BrowserContextOptions,
  chromium,
} from "playwright-core";
import { succeedsWithin, withDeadline } from "./deadline.ts";

const LAUNCH_MS = 60_000;
const ANSWER_MS = 5_000;

const flags = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-smooth-scrolling",
  "--disable-gpu",
];

export interface ChromiumOptions {
  executablePath: string;
}

interface Running {
  browser: Browser;
  processId: number;
}

/** One browser process, launched on first use and replaced when it dies or stops answering. */
export class Chromium {
  private running?: Promise<Running>;

  constructor(private readonly options: ChromiumOptions) {}

  /** A context of its own: no cookies, storage or cache are shared with any other. */
  async newContext(options: BrowserContextOptions): Promise<BrowserContext> {
    const { browser } = await this.answering();
    return withDeadline("Opening a browser context", LAUNCH_MS, browser.newContext(options));
  }

  /** The id of the browser's main process, which is launched if need be. */
  async processId(): Promise<number> {
    return (await this.answering()).processId;
  }

  async close(): Promise<void> {
    // A failed launch was reported to whoever asked for it, and left nothing to close.
    const running = await this.running?.catch(() => undefined);
    this.running = undefined;
    if (running && !(await succeedsWithin(ANSWER_MS, running.browser.close()))) kill(running);
  }

  /** Callers queue behind each other, so that they never launch two browsers. */
  private answering(): Promise<Running> {
    const launch = (): Promise<Running> =>
      withDeadline(`Launching ${this.options.executablePath}`, LAUNCH_MS, this.launch());
    const keepOrReplace = async (running: Running): Promise<Running> => {
      if (await succeedsWithin(ANSWER_MS, processIdOf(running.browser))) return running;
      kill(running);
      return launch();
    };
    this.running = this.running?.then(keepOrReplace, launch) ?? launch();
    return this.running;
  }

  private async launch(): Promise<Running> {
    const browser = await chromium.launch({
      executablePath: this.options.executablePath,
      args: flags,
      chromiumSandbox: process.getuid?.() !== 0,
      timeout: LAUNCH_MS,
      // Playwright's handlers would close the browser and leave our process running.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
    return { browser, processId: await processIdOf(browser) };
  }
}

async function processIdOf(browser: Browser): Promise<number> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await session.detach();
  const main = processInfo.find(({ type }) => type === "browser");
  if (!main) throw new Error("the browser does not list its own process");
  return main.id;
}

function kill({ browser, processId }: Running): void {
  // Once the browser has gone, its id may belong to another program.
  if (!browser.isConnected()) return;
  try {
    process.kill(processId, "SIGKILL");
  } catch (error) {
    if (!(error instanceof Error && "code" in error && error.code === "ESRCH")) throw error;
  }
}
