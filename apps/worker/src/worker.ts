import { randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import {
  announceWorker,
  HEARTBEAT_MS,
  listOpenJobs,
  listUnfinishedExperimentIds,
  openStore,
  retireWorker,
  type Store,
  sweepImports,
} from "@tandem/db";
import type { Logger } from "pino";
import type { Config } from "./config.ts";
import { findGpus } from "./gpus.ts";
import { GpuShare } from "./orchestration/gpu-share.ts";
import type { Orchestra } from "./orchestration/orchestra.ts";
import { runExperiment } from "./orchestration/run-experiment.ts";
import { runJob } from "./orchestration/run-job.ts";
import { openLanes } from "./requests/lanes.ts";
import { RunnerPool } from "./runner/pool.ts";

export interface RunningWorker {
  /** Interrupts what is running; the next worker takes it up. */
  stop(): Promise<void>;
}

/** Recipes mostly wait for their stages, so many can be open at once. */
const OPEN_RECIPES = 32;
/** With the database gone, closing the queues would wait for ever. */
const STOP_DEADLINE_MS = 5_000;

/** Sends again whatever is unfinished, so that no message of the queue is ever needed. */
async function reconcile({ db, queues }: Store): Promise<void> {
  await queues.send("experiments", await listUnfinishedExperimentIds(db));
  await queues.sendJobs(await listOpenJobs(db));
}

export async function startWorker(config: Config, logger: Logger): Promise<RunningWorker> {
  const store = openStore(config);
  const stopping = new AbortController();
  const runners = new RunnerPool(config);
  const gpus = await findGpus(config, logger);
  const identity = { id: randomUUID(), host: hostname(), runners: config.runners, gpus };
  const orchestra: Orchestra = {
    store,
    config,
    worker: identity.id,
    logger,
    stopping: stopping.signal,
    jobEnds: new EventEmitter().setMaxListeners(0),
  };
  const onError = (error: unknown): void =>
    logger.error({ err: error }, "A queue or the database failed");

  const consumers = await Promise.all([
    store.queues.consume("experiments", {
      concurrency: OPEN_RECIPES,
      handle: (id) => runExperiment(orchestra, id).then(() => sweepImports(store)),
      onError,
    }),
    store.queues.consume("jobs", {
      concurrency: config.runners,
      handle: (id) => runJob(orchestra, runners, id),
      onError,
    }),
  ]);
  if (gpus.length > 0) {
    const share = new GpuShare(orchestra, runners, gpus);
    const handle = (id: string): Promise<void> => share.offer(id);
    consumers.push(
      await store.queues.consume("gpu-jobs", { concurrency: gpus.length, handle, onError }),
    );
  }

  const lanes = await openLanes({ store, config, worker: identity.id, logger });
  const beat = (): Promise<void> =>
    announceWorker(store.db, identity)
      .then(() => reconcile(store))
      .then(() => sweepImports(store))
      .then(() => lanes.sweep())
      .catch(onError);
  await beat();
  const heartbeat = setInterval(beat, HEARTBEAT_MS);
  logger.info(identity, "Worker started");

  return {
    async stop(): Promise<void> {
      clearInterval(heartbeat);
      const closing = consumers.map((consumer) => consumer.close());
      stopping.abort();
      await Promise.all([runners.close(), lanes.close()]);
      const leave = async (): Promise<void> => {
        await Promise.all(closing);
        await retireWorker(store.db, identity.id);
        await store.close();
      };
      await Promise.race([
        leave().catch(onError),
        sleep(STOP_DEADLINE_MS, undefined, { ref: false }),
      ]);
      logger.info("Worker stopped");
    },
  };
}
