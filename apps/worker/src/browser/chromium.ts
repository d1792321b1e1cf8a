import { EnvironmentError } from "@tandem/core/agent";
import { messageOf } from "@tandem/core/common";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { z } from "zod";
import { BrowserProcess, type Pace } from "./browser-process.ts";
import { succeedsWithin, withDeadline } from "./deadline.ts";
import type { Session } from "./pipe.ts";
import { removeAbandonedProfiles } from "./profiles.ts";

const LAUNCH_MS = 60_000;
const ANSWER_MS = 5_000;

const attachedSchema = z.object({ sessionId: z.string() });

export interface ChromiumOptions {
  executablePath: string;
  /** With windows, for a person. */
  headed?: boolean;
}

/** A page in a context of its own: no cookies, storage or cache are shared with any other. */
export interface Tab {
  page: Page;
  /** For the calls that must be quick. */
  session: Session;
  /** Also the id of its main frame. */
  targetId: string;
}

interface Running {
  process: BrowserProcess;
  browser: Browser;
  /** Pages are attached through this, because Playwright claims what the pipe itself attaches. */
  session: Session;
}

/** A browser process for each pace, launched on first use and replaced when it dies or stops answering. */
export class Chromium {
  private readonly running = new Map<Pace, Promise<Running>>();

  constructor(private readonly options: ChromiumOptions) {}

  async newTab(options: BrowserContextOptions, pace: Pace): Promise<Tab> {
    return withDeadline("Opening a page", LAUNCH_MS, openTab(await this.answering(pace), options));
  }

  /** The id of the browser's main process, which is launched if need be. */
  async processId(pace: Pace): Promise<number | undefined> {
    return (await this.answering(pace)).process.id;
  }

  async close(): Promise<void> {
    // A failed launch was reported to whoever asked for it, and left nothing to close.
    const closing = [...this.running.values()].map((launching) =>
      launching.then(
        (running) => stop(running.process),
        () => undefined,
      ),
    );
    this.running.clear();
    await Promise.all(closing);
  }

  /** Callers queue behind each other, so that they never launch two browsers. */
  private answering(pace: Pace): Promise<Running> {
    const launch = (): Promise<Running> => this.launch(pace);
    const keepOrReplace = async (running: Running): Promise<Running> => {
      const answer = running.session.send("Browser.getVersion");
      if (await succeedsWithin(ANSWER_MS, answer)) return running;
      await stop(running.process);
      return launch();
    };
    const running = this.running.get(pace)?.then(keepOrReplace, launch) ?? launch();
    this.running.set(pace, running);
    return running;
  }

  private async launch(pace: Pace): Promise<Running> {
    const { executablePath, headed } = this.options;
    await removeAbandonedProfiles();
    const process = new BrowserProcess(executablePath, pace, headed);
    try {
      return await withDeadline("Connecting", LAUNCH_MS, connect(process));
    } catch (error) {
      await stop(process);
      throw new EnvironmentError(
        `Could not launch ${executablePath}: ${await process.gone}\n${messageOf(error)}`,
      );
    }
  }
}

function stop(process: BrowserProcess): Promise<void> {
  return withDeadline("Closing the browser", LAUNCH_MS, process.kill());
}

async function connect(process: BrowserProcess): Promise<Running> {
  const { pipe } = process;
  const { sessionId } = attachedSchema.parse(await pipe.call("Target.attachToBrowserTarget"));
  const session = pipe.adopt(sessionId);
  return { process, session, browser: await chromium.connectOverCDP(pipe.forPlaywright) };
}

async function openTab(running: Running, options: BrowserContextOptions): Promise<Tab> {
  const context = await running.browser.newContext(options);
  const page = await context.newPage();
  const asking = await context.newCDPSession(page);
  const { targetId } = (await asking.send("Target.getTargetInfo")).targetInfo;
  await asking.detach();
  const attached = await running.session.send("Target.attachToTarget", { targetId, flatten: true });
  const session = running.process.pipe.adopt(attachedSchema.parse(attached).sessionId);
  return { page, session, targetId };
}
