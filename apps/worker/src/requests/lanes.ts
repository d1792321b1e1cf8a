import { type ChildProcess, fork } from "node:child_process";
import { fileURLToPath } from "node:url";
import { type Lane, lanes } from "@tandem/core/requests";
import {
  failTakenRequests,
  HEARTBEAT_MS,
  hasWaitingRequest,
  laneTopic,
  type Store,
  sweepRequests,
  type Watch,
} from "@tandem/db";
import type { Logger } from "pino";
import type { Config } from "../config.ts";
import type { Briefing } from "./briefing.ts";

/** How long a process has to leave before it is killed. */
const GRACE_MS = 4_000;

export interface LaneOptions {
  store: Store;
  config: Config;
  /** The worker's id. */
  worker: string;
  logger: Logger;
}

/**
 * Starts a lane's process when there is first work for it, and again after it dies. That process
 * takes its requests from the database by itself, so none waits for a recipe in this one.
 */
class LaneKeeper {
  private child: ChildProcess | undefined;
  private closed = false;
  private readonly keeping: Promise<void>;

  constructor(
    private readonly lane: Lane,
    private readonly watch: Watch,
    private readonly options: LaneOptions,
  ) {
    this.keeping = this.keep();
  }

  async close(): Promise<void> {
    this.closed = true;
    this.watch.close();
    if (this.child?.connected) this.child.disconnect();
    const killing = setTimeout(() => this.child?.kill("SIGKILL"), GRACE_MS);
    await this.keeping;
    clearTimeout(killing);
  }

  private async keep(): Promise<void> {
    const { store, worker, logger } = this.options;
    while (!this.closed) {
      try {
        if ((await hasWaitingRequest(store.db, worker, this.lane)) && !this.closed) {
          const cause = await this.runProcess();
          const message = this.closed ? "The worker stopped." : `Its process died (${cause}).`;
          await failTakenRequests(store.db, worker, this.lane, message);
        }
      } catch (error) {
        logger.error({ err: error }, "The database failed");
      }
      if (!this.closed) await this.watch.next(HEARTBEAT_MS);
    }
  }

  /** Resolves with the cause of its end. */
  private runProcess(): Promise<string> {
    const { config, worker, logger } = this.options;
    const child = fork(fileURLToPath(new URL("./main.ts", import.meta.url)), {
      execArgv: ["--import", import.meta.resolve("tsx")],
    });
    this.child = child;
    return new Promise((resolve) => {
      child.once("exit", (code, signal) => resolve(signal ?? `exit status ${code}`));
      child.on("error", (error) => {
        child.kill("SIGKILL");
        resolve(error.message);
      });
      child.send({ config, worker, lane: this.lane, logLevel: logger.level } satisfies Briefing);
    });
  }
}

export interface OpenLanes {
  /** Clears up after workers and web servers that have died. */
  sweep(): Promise<void>;
  close(): Promise<void>;
}

export async function openLanes(options: LaneOptions): Promise<OpenLanes> {
  const { store } = options;
  const keepers = await Promise.all(
    lanes.map(
      async (lane) => new LaneKeeper(lane, await store.notices.watch(laneTopic(lane)), options),
    ),
  );
  return {
    sweep: () => sweepRequests(store.db),
    async close(): Promise<void> {
      await Promise.all(keepers.map((keeper) => keeper.close()));
    },
  };
}
