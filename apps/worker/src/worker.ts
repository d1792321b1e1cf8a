import { randomUUID } from "node:crypto";
import { EventEmitter } from "node:events";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import {
  announceWorker,
  forgetDeadWorkers,
  HEARTBEAT_MS,
  listOpenJobs,
  listUnfinishedRuns,
  openStore,
  type QueueName,
  queueOf,
  retireWorker,
  sweepImports,
} from "@tandem/db";
import type { Logger } from "pino";
import type { Config } from "./config.ts";
import { findGpus } from "./gpus.ts";
import { GpuShare } from "./orchestration/gpu-share.ts";
import { InHand } from "./orchestration/in-hand.ts";
import type { Orchestra } from "./orchestration/orchestra.ts";
import { runExperiment } from "./orchestration/run-experiment.ts";
import { runJob } from "./orchestration/run-job.ts";
import { Vitals } from "./orchestration/vitals.ts";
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

export async function startWorker(config: Config, processLogger: Logger): Promise<RunningWorker> {
  const store = openStore(config);
  const stopping = new AbortController();
  const runners = new RunnerPool(config);
  const worker = randomUUID();
  const logger = processLogger.child({ worker });
  const gpus = await findGpus(config, logger);
  const identity = { id: worker, host: hostname(), runners: config.runners, gpus };
  const orchestra: Orchestra = {
    store,
    config,
    worker,
    logger,
    stopping: stopping.signal,
    jobEnds: new EventEmitter().setMaxListeners(0),
    vitals: new Vitals(config.stallSeconds),
    lastAttempt: { isUnderWay: false },
  };
  const onError = (error: unknown): void =>
    logger.error({ err: error }, "A queue or the database failed");

  const [recipes, jobs] = [new InHand(), new InHand()];
  const jobQueues: QueueName[] = config.atHome ? ["jobs", "home-jobs"] : ["jobs"];
  const consumers = await Promise.all([
    store.queues.consume("experiments", {
      concurrency: OPEN_RECIPES,
      handle: (id) =>
        recipes.handle(id, () => runExperiment(orchestra, id)).then(() => sweepImports(store)),
      onError,
    }),
    ...jobQueues.map((name) =>
      store.queues.consume(name, {
        concurrency: config.runners,
        handle: (id) => jobs.handle(id, () => runJob(orchestra, runners, id)),
        onError,
      }),
    ),
  ]);
  if (gpus.length > 0) {
    const share = new GpuShare(orchestra, runners, gpus);
    const handle = (id: string): Promise<void> => jobs.handle(id, () => share.offer(id));
    consumers.push(
      await store.queues.consume("gpu-jobs", { concurrency: gpus.length, handle, onError }),
    );
  }

  /** Sends again whatever is unfinished, so that no message of the queue is ever needed. */
  async function reconcile(): Promise<void> {
    const runs = await listUnfinishedRuns(store.db);
    const waiting = (await listOpenJobs(store.db)).filter(({ held }) => !held);
    const state = orchestra.vitals.assess(
      waiting.some((job) =>
        job.gpus > 0 ? job.gpus <= gpus.length : jobQueues.includes(queueOf(job)),
      ) ||
        (recipes.size < OPEN_RECIPES && runs.some(({ status }) => status === "queued")),
    );
    await announceWorker(store.db, { ...identity, state });
    await store.queues.send(
      "experiments",
      runs.map(({ id }) => id),
    );
    await store.queues.sendJobs(waiting);
  }

  const lanes = await openLanes({ store, config, worker, logger });
  const beat = async (): Promise<void> => {
    await reconcile().catch(onError);
    await sweepImports(store).then(lanes.sweep).catch(onError);
  };
  await forgetDeadWorkers(store.db);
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
        await retireWorker(store.db, worker);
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
