import { type Gpu, listOpenJobs } from "@tandem/db";
import type { RunnerPool } from "../runner/pool.ts";
import type { Orchestra } from "./orchestra.ts";
import { runJob } from "./run-job.ts";

/** Hands a worker's GPUs to jobs, each of which has its share to itself until it ends. */
export class GpuShare {
  private readonly free: string[];

  constructor(
    private readonly orchestra: Orchestra,
    private readonly runners: RunnerPool,
    private readonly gpus: readonly Gpu[],
  ) {
    this.free = gpus.map(({ id }) => id);
  }

  /** Runs the job if it fits now. One that does not is sent again, maybe to another worker. */
  async offer(id: string): Promise<void> {
    const { store } = this.orchestra;
    const open = (await listOpenJobs(store.db)).filter(({ gpus }) => gpus > 0);
    const position = open.findIndex((job) => job.id === id);
    const job = open[position];
    if (!job || job.held) return;
    // An older job that could run here goes first, or small ones would starve a large one.
    const ahead = open
      .slice(0, position)
      .filter(({ status, gpus }) => status === "queued" && gpus <= this.gpus.length)
      .filter(({ stageKey }) => stageKey !== job.stageKey);
    const promised = ahead.reduce((total, { gpus }) => total + gpus, 0);
    if (job.gpus + promised > this.free.length) return;

    const devices = this.free.splice(0, job.gpus);
    try {
      await runJob(this.orchestra, this.runners, id, devices);
    } finally {
      this.free.push(...devices);
    }
    const waiting = (await listOpenJobs(store.db)).filter(({ gpus, held }) => gpus > 0 && !held);
    await store.queues.sendJobs(waiting);
  }
}
