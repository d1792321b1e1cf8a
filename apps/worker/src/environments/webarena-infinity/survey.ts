import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { Chromium, SiteSession } from "@tandem/browser";
import { hashJson } from "@tandem/db";
import { z } from "zod";
import { installOnce } from "../../programs/install-once.ts";
import { pythonFile } from "../../programs/python-program.ts";
import type { ListingHost } from "../runtime.ts";
import { AppServer } from "./app-server.ts";
import { CHECKERS_SCRIPT, Checkers } from "./checkers.ts";
import { type CloneApp, type CloneTask, hashOfApp, tasksOf } from "./clone.ts";

/** Fixed, so that all workers leave out the same tasks. They differ in weekday, month and year. */
const DATES = ["2026-03-02T12:00:00Z", "2031-10-18T12:00:00Z"] as const;

const leftOutSchema = z.array(z.object({ task: z.string(), reason: z.string() }));
export type LeftOut = z.infer<typeof leftOutSchema>;

/** Runs every checker of an app with no action, to find those that cannot be trusted. */
export class Survey {
  private readonly chromium: Chromium;
  private readonly checkers: Checkers;

  constructor(private readonly host: ListingHost) {
    this.chromium = new Chromium({ executablePath: host.config.chromium });
    this.checkers = new Checkers(host);
  }

  /** Once on a machine for each version of an app. */
  async leftOutOf(app: CloneApp): Promise<LeftOut> {
    const { config, signal } = this.host;
    const method = [DATES, await readFile(pythonFile(CHECKERS_SCRIPT), "utf8")];
    const key = hashJson([app.name, hashOfApp(app), method]).slice(0, 16);
    const folder = join(config.cacheFolder, "webarena-infinity", key);
    const file = join(folder, "left-out.json");
    const store = async (): Promise<void> => writeFile(file, JSON.stringify(await this.run(app)));
    await installOnce(folder, store, signal);
    return leftOutSchema.parse(JSON.parse(await readFile(file, "utf8")));
  }

  async close(): Promise<void> {
    await Promise.all([this.chromium.close(), this.checkers.close()]);
  }

  private async run(app: CloneApp): Promise<LeftOut> {
    const tasks = tasksOf(app);
    this.host.log(`Running the ${tasks.length} checkers of ${app.name} with no action.`);
    const [first, later] = [await AppServer.start(app), await AppServer.start(app)];
    try {
      await this.load(first, DATES[0]);
      await this.load(later, DATES[1]);
      const isDated = !isDeepStrictEqual(first.state, later.state);
      const leftOut: LeftOut = [];
      for (const task of tasks) {
        const reason = await this.flawOf(task, first, isDated ? later : undefined);
        if (reason) leftOut.push({ task: task.id, reason });
      }
      return leftOut;
    } finally {
      first.close();
      later.close();
    }
  }

  /** Why a task cannot be scored. `later` has the app's state on another date, if that differs. */
  private async flawOf(
    task: CloneTask,
    first: AppServer,
    later?: AppServer,
  ): Promise<string | undefined> {
    const { checkers, host } = this;
    host.signal.throwIfAborted();
    const verdict = await checkers.check(task, first);
    if (!verdict.loads) return `its checker cannot be loaded (${verdict.message})`;
    const other = later ? await checkers.check(task, later) : verdict;
    if (verdict.passed && other.passed) return "its checker passes with no action";
    if (!isDeepStrictEqual(verdict, other)) return "its checker's verdict changes with the date";
    return verdict.usesDates ? "its checker computes with dates" : undefined;
  }

  /** Leaves the server with the state that the app starts in on that date. */
  private async load(server: AppServer, date: string): Promise<void> {
    const session = await SiteSession.start(this.chromium, { site: server.site, readsText: false });
    try {
      await session.tab.page.clock.setFixedTime(date);
      await session.open(server.origin);
      await server.currentState();
    } finally {
      await session.close();
    }
  }
}
