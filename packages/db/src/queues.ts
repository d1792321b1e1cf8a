import { groupBy } from "@tandem/core/common";
import type { OperationName } from "@tandem/core/experiments";
import { createPostgresBackend, Queue, Worker } from "bullmq";
import { FAIL_FAST, redisPrefix } from "./redis.ts";

/**
 * Every queue. A message is only the id of a row: PostgreSQL holds the truth, and the worker's
 * reconciler sends again whatever is unfinished.
 */
const queueNames = [
  /** An experiment whose recipe is to run. */
  "experiments",
  /** A stage has jobs. The worker that hears of one takes whichever job's turn it is. */
  "jobs",
  /** A job that needs GPUs. Only workers that have some listen. */
  "gpu-jobs",
  /** A job on an import's files. Only the worker of `tandem start` listens: they are on its disk. */
  "home-jobs",
] as const;
export type QueueName = (typeof queueNames)[number];

interface Message {
  id: string;
}

interface Consumer {
  /** Takes no more messages, and waits for those in hand. */
  close(): Promise<void>;
}

interface ConsumerOptions {
  /** Called for one message at a time. */
  handle(id: string): Promise<void>;
  onError(error: Error): void;
}

interface QueueSettings {
  databaseUrl: string;
  /** Holds the queues in PostgreSQL's place. */
  redisUrl?: string;
  /** Keeps apart the queues of labs that share a Redis. */
  labId(): Promise<string>;
}

interface QueuedJob {
  id: string;
  gpus: number;
  operation: string;
}

type Sender = Pick<Queue, "close"> & {
  addBulk(jobs: Parameters<Queue["addBulk"]>[0]): Promise<unknown>;
};

// A killed worker's messages return within the sum of these two.
const LOCK_MS = 15_000;
const STALL_CHECK_MS = 5_000;
const RETRY_MS = 1_000;

const AT_HOME = new Set<string>(["download", "importDataset"] satisfies OperationName[]);

/** A message only wakes a worker, and any that these leave asleep looks for jobs within a second. */
const MOST_JOB_MESSAGES = 32;

export const readsUploads = (operation: string): boolean => AT_HOME.has(operation);

export function queueOf({ gpus, operation }: QueuedJob): QueueName {
  if (readsUploads(operation)) return "home-jobs";
  return gpus > 0 ? "gpu-jobs" : "jobs";
}

export class Queues {
  private readonly senders = new Map<QueueName, Promise<Sender>>();

  constructor(readonly settings: QueueSettings) {}

  /** Does nothing for an id that is already waiting or being handled. Fails soon in an outage. */
  async send(name: QueueName, ids: readonly string[]): Promise<void> {
    if (ids.length === 0) return;
    const messages = ids.map((id) => ({
      name,
      data: { id } satisfies Message,
      opts: { jobId: id, removeOnComplete: true, removeOnFail: true },
    }));
    const sender = this.senders.get(name) ?? this.openSender(name);
    this.senders.set(name, sender);
    let opened: Sender | undefined;
    try {
      opened = await sender;
      await opened.addBulk(messages);
    } catch (error) {
      // A queue stays dead if its server was down at first, and on Redis after any break.
      if ((!opened || this.settings.redisUrl) && this.senders.get(name) === sender) {
        this.senders.delete(name);
        await opened?.close().catch(() => undefined);
      }
      throw error;
    }
  }

  async sendJobs(jobs: readonly QueuedJob[]): Promise<void> {
    for (const [name, own] of groupBy(jobs, queueOf)) {
      await this.send(
        name,
        own.slice(0, MOST_JOB_MESSAGES).map(({ id }) => id),
      );
    }
  }

  async consume(name: QueueName, options: ConsumerOptions): Promise<Consumer> {
    const { databaseUrl, redisUrl, labId } = this.settings;
    const handle = ({ data }: { data: Message }): Promise<void> =>
      options.handle(data.id).catch(options.onError);
    const common = {
      lockDuration: LOCK_MS,
      stalledInterval: STALL_CHECK_MS,
      runRetryDelay: RETRY_MS,
    };
    const worker = redisUrl
      ? new Worker(name, handle, {
          ...common,
          prefix: redisPrefix(await labId()),
          connection: { url: redisUrl, retryStrategy: () => RETRY_MS },
        })
      : new Worker(
          name,
          handle,
          { ...common, connection: { connectionString: databaseUrl, max: 3 } },
          createPostgresBackend,
        );
    worker.on("error", options.onError);
    await worker.waitUntilReady();
    return worker;
  }

  async close(): Promise<void> {
    await Promise.allSettled(
      [...this.senders.values()].map(async (queue) => (await queue).close()),
    );
  }

  private async openSender(name: QueueName): Promise<Sender> {
    const { databaseUrl, redisUrl, labId } = this.settings;
    const queue = redisUrl
      ? new Queue(name, {
          prefix: redisPrefix(await labId()),
          connection: { url: redisUrl, ...FAIL_FAST },
        })
      : new Queue(
          name,
          { connection: { connectionString: databaseUrl, max: 2 } },
          createPostgresBackend,
        );
    // A lost connection also fails the next `add`.
    queue.on("error", () => undefined);
    await queue.waitUntilReady();
    return queue;
  }
}
