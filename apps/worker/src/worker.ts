import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import {
  announceWorker,
  forgetDeadWorkers,
  HEARTBEAT_MS,
  openStore,
  retireWorker,
  sweepImports,
} from "@tandem/db";
import pLimit from "p-limit";
import type { Logger } from "pino";
import type { Config } from "./config.ts";
import { SuiteOffers } from "./environments/offers.ts";
import { findGpus } from "./gpus.ts";
import type { SchedulerContext } from "./orchestration/context.ts";
import { Dispatcher, type DispatcherOptions } from "./orchestration/dispatcher.ts";
import { Fingerprints } from "./orchestration/fingerprints.ts";
import { WorkerHealth } from "./orchestration/health.ts";
import { Recipes } from "./orchestration/recipes.ts";
import { StageWatch } from "./orchestration/stage-watch.ts";
import { openLanes } from "./requests/lanes.ts";
import { RunnerPool } from "./runner/pool.ts";

interface RunningWorker {
  /** Interrupts what is running; the next worker takes it up. */
  stop(): Promise<void>;
}

/** How soon a recipe learns of a cancel, or of a job that ended on another worker. */
const POLL_MS = 500;
const TICK_MS = 1_000;
/** With the database gone, closing the queues would wait for ever. */
const STOP_DEADLINE_MS = 5_000;

type JobQueue = Pick<DispatcherOptions, "queue" | "capacity" | "devices">;

function jobQueuesOf({ runners, atHome }: Config, devices: string[]): JobQueue[] {
  const queues: JobQueue[] = [
    { queue: "jobs", capacity: runners },
    { queue: "home-jobs", capacity: atHome ? runners : 0 },
    { queue: "gpu-jobs", capacity: devices.length, devices },
  ];
  return queues.filter(({ capacity }) => capacity > 0);
}

export async function startWorker(config: Config, processLogger: Logger): Promise<RunningWorker> {
  const store = openStore(config);
  const stopping = new AbortController();
  const fingerprints = new Fingerprints(config);
  const runners = new RunnerPool(config, fingerprints);
  const worker = randomUUID();
  const logger = processLogger.child({ worker });
  const gpus = await findGpus(config, logger);
  const identity = { id: worker, host: hostname(), runners: config.runners, gpus };
  const stageWatch = new StageWatch(store.db, worker);
  const scheduler: SchedulerContext = {
    ...{ store, config, worker, logger, fingerprints, stageWatch },
    stopping: stopping.signal,
    health: new WorkerHealth(config.stallSeconds),
    lastAttempt: { isUnderWay: false },
  };
  const onError = (error: unknown): void =>
    logger.error({ err: error }, "A queue or the database failed");

  const recipes = new Recipes(scheduler, onError);
  const dispatchers = jobQueuesOf(
    config,
    gpus.map(({ id }) => id),
  ).map((queue) => new Dispatcher(scheduler, { ...queue, runners, onError }));
  const consumers = await Promise.all([
    store.queues.consume("experiments", { handle: async (id) => recipes.take(id), onError }),
    ...dispatchers.map((dispatcher) =>
      store.queues.consume(dispatcher.options.queue, { handle: () => dispatcher.wake(), onError }),
    ),
  ]);

  const offers = new SuiteOffers(scheduler, () => reconcile().catch(onError));
  const announcing = pLimit(1);

  /** Sends again the runs that no worker has, so that no message of the queue is ever needed. */
  async function reconcile(): Promise<void> {
    const fingerprint = fingerprints.refresh();
    offers.refresh();
    const unheld = await recipes.renew();
    const state = scheduler.health.assess(unheld.length > 0);
    // In turn, so that an older offer never overwrites a newer one.
    await announcing(() =>
      announceWorker(store.db, { ...identity, state, fingerprint, offers: offers.current }),
    );
    await store.queues.send("experiments", unheld);
  }

  const lanes = await openLanes({ store, config, worker, logger });
  const beat = async (): Promise<void> => {
    await reconcile().catch(onError);
    await sweepImports(store).then(lanes.sweep).catch(onError);
  };
  await forgetDeadWorkers(store.db);
  await beat();
  const timers = [
    setInterval(beat, HEARTBEAT_MS),
    setInterval(() => stageWatch.poll().catch(onError), POLL_MS),
    ...dispatchers.map((each) => setInterval(() => each.tick().catch(onError), TICK_MS)),
  ];
  logger.info({ ...identity, ...fingerprints.current }, "Worker started");

  return {
    async stop(): Promise<void> {
      for (const timer of timers) clearInterval(timer);
      const closing = consumers.map((consumer) => consumer.close());
      stopping.abort();
      stageWatch.wake(() => true);
      await Promise.all([runners.close(), lanes.close()]);
      const leave = async (): Promise<void> => {
        await Promise.all(closing);
        await Promise.all([recipes, ...dispatchers].map((each) => each.ended()));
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
