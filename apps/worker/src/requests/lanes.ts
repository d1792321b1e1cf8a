import { type ChildProcess, fork } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { type Lane, lanes } from "@tandem/core/serving";
import {
  expireOutsideEpisodes,
  failPagesOf,
  failPagesOfDeadWorkers,
  failTakenRequests,
  HEARTBEAT_MS,
  hasQueuedTask,
  hasWaitingRequest,
  laneTopic,
  type Store,
  sweepRequests,
  type Watch,
} from "@tandem/db";
import type { Logger } from "pino";
import type { Config } from "../config.ts";
import type { LaneSetup } from "./lane-setup.ts";

/** How long a process has to leave before it is killed. */
const GRACE_MS = 4_000;

interface LaneOptions {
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
    // With the database gone, its last statements could wait for ever.
    await Promise.race([this.keeping, sleep(GRACE_MS + 1_000, undefined, { ref: false })]);
    clearTimeout(killing);
  }

  private async keep(): Promise<void> {
    const { store, worker, logger } = this.options;
    while (!this.closed) {
      try {
        if ((await this.hasWork()) && !this.closed) {
          const cause = await this.runProcess();
          const message = this.closed ? "Its worker was stopped." : `Its process died (${cause}).`;
          await failTakenRequests(store.db, worker, this.lane, message);
          if (this.lane === "browser") await failPagesOf(store, worker, message);
        }
      } catch (error) {
        logger.error({ err: error }, "The database failed");
      }
      if (!this.closed) await this.watch.next(HEARTBEAT_MS);
    }
  }

  private async hasWork(): Promise<boolean> {
    const { store, worker } = this.options;
    if (this.lane === "browser" && (await hasQueuedTask(store.db))) return true;
    return hasWaitingRequest(store.db, worker, this.lane);
  }

  /** Resolves with the cause of its end. */
  private runProcess(): Promise<string> {
    const { config, worker, logger } = this.options;
    const run = fileURLToPath(new URL("../../../../bin/run.js", import.meta.url));
    const main = fileURLToPath(new URL("./main.ts", import.meta.url));
    const child = fork(run, [main], { execArgv: [] });
    this.child = child;
    return new Promise((resolve) => {
      child.once("exit", (code, signal) => resolve(signal ?? `exit status ${code}`));
      child.on("error", (error) => {
        child.kill("SIGKILL");
        resolve(error.message);
      });
      child.send({ config, worker, lane: this.lane, logLevel: logger.level } satisfies LaneSetup);
    });
  }
}

interface OpenLanes {
  /** Clears up after workers, web servers and clients that have gone. */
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
    async sweep(): Promise<void> {
      await sweepRequests(store.db);
      await failPagesOfDeadWorkers(store);
      await expireOutsideEpisodes(store);
    },
    async close(): Promise<void> {
      await Promise.all(keepers.map((keeper) => keeper.close()));
    },
  };
}
