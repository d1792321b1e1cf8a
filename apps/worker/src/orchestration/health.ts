import { HEARTBEAT_MS, type WorkerState } from "@tandem/db";

/** A job in hand. Its silence is counted in ticks, so that a machine's sleep adds none. */
export interface Watched {
  silentSeconds: number;
}

/** Tells whether a worker gets on with its work, which its heartbeat alone does not. */
export class WorkerHealth {
  private readonly jobs = new Set<Watched>();
  private hasStartedJob = false;
  private unfedMs = 0;

  constructor(private readonly stallSeconds: number) {}

  async during<Result>(work: (job: Watched) => Promise<Result>): Promise<Result> {
    const job = { silentSeconds: 0 };
    this.jobs.add(job);
    this.hasStartedJob = true;
    try {
      return await work(job);
    } finally {
      this.jobs.delete(job);
    }
  }

  /** Called once a heartbeat. `workWaits` for work that this worker could take. */
  assess(workWaits: boolean): WorkerState {
    const isBusy = this.jobs.size > 0 || this.hasStartedJob;
    this.hasStartedJob = false;
    this.unfedMs = workWaits && !isBusy ? this.unfedMs + HEARTBEAT_MS : 0;
    if (!isBusy) return this.unfedMs > this.stallSeconds * 1000 ? "cut-off" : "idle";
    const silences = [...this.jobs].map(({ silentSeconds }) => silentSeconds);
    return silences.length > 0 && Math.min(...silences) > this.stallSeconds ? "stuck" : "working";
  }
}
