import type { Fields } from "@tandem/core/common";
import { blankTask } from "@tandem/core/environments";
import type { AppLender, EnvironmentHost } from "../runtime.ts";
import { NO_RULES, type SiteLease } from "../site/environment.ts";
import { KeptSession } from "../site/kept-session.ts";
import { AppServer } from "./app-server.ts";
import { findTask } from "./clone.ts";

interface Copy {
  server: AppServer;
  sessions: KeptSession;
  seededState: Fields;
}

/** Its pages keep their data in the browser, so a cleared browser context is a reset. */
export class InfinityLender implements AppLender {
  private readonly copies = new Map<string, Copy>();

  constructor(private readonly host: Pick<EnvironmentHost, "chromium" | "config">) {}

  async lease(task: string): Promise<SiteLease> {
    const { server, sessions, seededState } = this.copies.get(task) ?? (await this.start(task));
    server.state = undefined;
    return {
      task: { ...blankTask, state: {} },
      site: { ...NO_RULES, ...server.site },
      sessions,
      readState: async () => server.state ?? seededState,
    };
  }

  async close(): Promise<void> {
    const copies = [...this.copies.values()];
    this.copies.clear();
    for (const { server } of copies) server.close();
    await Promise.all(copies.map(({ sessions }) => sessions.close()));
  }

  private async start(task: string): Promise<Copy> {
    const { chromium, config } = this.host;
    const server = await AppServer.start(findTask(config, task).app);
    const sessions = new KeptSession(chromium);
    try {
      const session = await sessions.startSession({ site: server.site, readsText: false });
      const loaded = session.open(server.origin).then(() => server.currentState());
      const copy = {
        server,
        sessions,
        seededState: await loaded.finally(() => sessions.endSession(session)),
      };
      this.copies.set(task, copy);
      return copy;
    } catch (error) {
      server.close();
      await sessions.close();
      throw error;
    }
  }
}
