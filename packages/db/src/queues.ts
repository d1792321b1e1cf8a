import { createPostgresBackend, Queue, Worker } from "bullmq";

/**
 * Every queue. A message is only the id of a row: PostgreSQL holds the truth, and the worker's
 * reconciler sends again whatever is unfinished.
 */
export const queueNames = [
  /** An experiment whose recipe is to run. */
  "experiments",
  /** One job of a stage. */
  "jobs",
  /** A job that needs GPUs. Only workers that have some listen. */
  "gpu-jobs",
] as const;
export type QueueName = (typeof queueNames)[number];

interface Message {
  id: string;
}

export interface Consumer {
  /** Takes no more messages, and waits for those in hand. */
  close(): Promise<void>;
}

export interface ConsumerOptions {
  concurrency: number;
  handle(id: string): Promise<void>;
  onError(error: Error): void;
}

// A killed worker's messages return within the sum of these two.
const LOCK_MS = 15_000;
const STALL_CHECK_MS = 5_000;

async function openQueue(name: QueueName, databaseUrl: string) {
  const connection = { connectionString: databaseUrl, max: 2 };
  const queue = new Queue(name, { connection }, createPostgresBackend);
  // A lost connection also fails the next `add`, whose caller reports it.
  queue.on("error", () => undefined);
  await queue.waitUntilReady();
  return queue;
}

export class Queues {
  private readonly opened = new Map<QueueName, ReturnType<typeof openQueue>>();

  constructor(private readonly databaseUrl: string) {}

  /** Does nothing for an id that is already waiting or being handled. */
  async send(name: QueueName, ids: readonly string[]): Promise<void> {
    if (ids.length === 0) return;
    const queue = await this.open(name);
    await queue.addBulk(
      ids.map((id) => ({
        name,
        data: { id } satisfies Message,
        opts: { jobId: id, removeOnComplete: true, removeOnFail: true },
      })),
    );
  }

  async sendJobs(jobs: readonly { id: string; gpus: number }[]): Promise<void> {
    const idsOf = (onGpus: boolean): string[] =>
      jobs.filter(({ gpus }) => gpus > 0 === onGpus).map(({ id }) => id);
    await this.send("jobs", idsOf(false));
    await this.send("gpu-jobs", idsOf(true));
  }

  async consume(name: QueueName, options: ConsumerOptions): Promise<Consumer> {
    const worker = new Worker(
      name,
      ({ data }: { data: Message }) => options.handle(data.id).catch(options.onError),
      {
        connection: { connectionString: this.databaseUrl, max: 3 },
        concurrency: options.concurrency,
        lockDuration: LOCK_MS,
        stalledInterval: STALL_CHECK_MS,
        runRetryDelay: 1_000,
      },
      createPostgresBackend,
    );
    worker.on("error", options.onError);
    await worker.waitUntilReady();
    return worker;
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.opened.values()].map(async (queue) => (await queue).close()));
  }

  private open(name: QueueName): ReturnType<typeof openQueue> {
    const known = this.opened.get(name);
    if (known) return known;
    const opening = openQueue(name, this.databaseUrl);
    this.opened.set(name, opening);
    // A queue that first connects while the database is down stays dead, so it is not kept.
    opening.catch(() => this.opened.delete(name));
    return opening;
  }
}
