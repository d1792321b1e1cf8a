import { EventEmitter, once } from "node:events";
import { mismatches } from "@tandem/core/experiments";
import {
  type ClaimedJob,
  claimJob,
  hasStartingRecipe,
  listWaitingJobs,
  type QueueName,
  queueOf,
  type Resource,
  type WaitingJob,
} from "@tandem/db";
import pLimit from "p-limit";
import type { RunnerPool } from "../runner/pool.ts";
import { MAX_ATTEMPTS } from "./attempt.ts";
import type { SchedulerContext } from "./context.ts";
import { FairShare } from "./fair-share.ts";
import { isSameResource, Places } from "./places.ts";
import { runJob } from "./run-job.ts";

export interface DispatcherOptions {
  queue: QueueName;
  /** How many runners it has, or GPUs. */
  capacity: number;
  /** The GPUs, for the queue of jobs that need some. */
  devices?: readonly string[];
  runners: RunnerPool;
  onError(error: unknown): void;
}

interface RunningJob extends WaitingJob {
  devices: string[];
  places: Places;
  yielding: AbortController;
  /** Seconds since it was asked to yield. */
  overdueSeconds: number;
  isWaiting: boolean;
}

/** A job that has not made way by then is in a training or a slow episode. */
const PATIENCE_SECONDS = 5;

const usesAny = ({ resources }: WaitingJob, some: readonly Resource[]): boolean =>
  resources.some((own) => some.some((other) => isSameResource(own, other)));

/** Decides which of one queue's jobs this worker runs next, and when a running one makes way. */
export class Dispatcher {
  private readonly running = new Map<RunningJob, Promise<void>>();
  private readonly share = new FairShare();
  private readonly inTurn = pLimit(1);
  private readonly events = new EventEmitter();

  constructor(
    private readonly scheduler: SchedulerContext,
    readonly options: DispatcherOptions,
  ) {}

  /** Handles a message. It returns when there is room again, so a full worker leaves messages to others. */
  async wake(): Promise<void> {
    await this.fill();
    while (this.room <= 0) await once(this.events, "change");
  }

  /** Called once a second. */
  async tick(): Promise<void> {
    this.share.charge(this.jobs.filter(({ isWaiting }) => !isWaiting));
    for (const job of this.jobs) if (job.yielding.signal.aborted) job.overdueSeconds++;
    if (this.inTurn.pendingCount > 0) return;
    await this.fill();
    // A job that gave up its GPU would have to load its model again.
    if (!this.options.devices) await this.inTurn(() => this.askToYield());
  }

  async ended(): Promise<void> {
    await this.inTurn(() => Promise.all(this.running.values()));
  }

  private get jobs(): RunningJob[] {
    return [...this.running.keys()];
  }

  private get freeDevices(): string[] {
    const taken = this.jobs.flatMap(({ devices }) => devices);
    return this.options.devices?.filter((id) => !taken.includes(id)) ?? [];
  }

  /** A job that waits takes no runner. Its process lives on, so there may be twice as many of those. */
  private get room(): number {
    const { capacity, devices } = this.options;
    if (devices) return this.freeDevices.length;
    const working = this.jobs.filter(({ isWaiting }) => !isWaiting);
    return Math.min(capacity - working.length, 2 * capacity - this.running.size);
  }

  /** Behind a job that cannot make way, a member who has no runner gets an extra one. */
  private get hasExtraRoom(): boolean {
    const isBlocked = this.jobs.some(({ overdueSeconds }) => overdueSeconds >= PATIENCE_SECONDS);
    return isBlocked && this.running.size < 2 * this.options.capacity;
  }

  private fill(): Promise<void> {
    return this.inTurn(async () => {
      let mayStartMore = true;
      while (
        mayStartMore &&
        (this.room > 0 || this.hasExtraRoom) &&
        !this.scheduler.stopping.aborted
      )
        mayStartMore = await this.startNext();
      this.events.emit("change");
    });
  }

  /** The waiting jobs that this worker could run, the most deserving first. */
  private async candidates(): Promise<WaitingJob[]> {
    const { store, fingerprints, lastAttempt } = this.scheduler;
    const { queue, capacity } = this.options;
    const inHand = this.jobs.map(({ id }) => id);
    // It would only wait beside its member's other job.
    const isCrowded = (job: WaitingJob): boolean =>
      this.jobs.some(
        ({ isWaiting, owner, resources }) =>
          isWaiting && owner === job.owner && usesAny(job, resources),
      );
    const waiting = (await listWaitingJobs(store.db, inHand)).filter(
      (job) =>
        queueOf(job) === queue &&
        job.gpus <= capacity &&
        mismatches(job.fingerprint, fingerprints.current).length === 0 &&
        !isCrowded(job),
    );
    // No job's last attempt starts beside something that may be what kills the worker.
    const isLast = ({ attempts }: WaitingJob): boolean => attempts === MAX_ATTEMPTS - 1;
    const isRisky =
      waiting.some(isLast) && (lastAttempt.isUnderWay || (await hasStartingRecipe(store.db)));
    return this.share.order(
      waiting.filter((job) => !(isRisky && isLast(job))),
      this.jobs,
    );
  }

  /** False when there is nothing to start. */
  private async startNext(): Promise<boolean> {
    const { store, worker } = this.scheduler;
    const full: Resource[] = [];
    let places: Places | undefined = new Places(this.scheduler);
    try {
      for (const job of await this.candidates()) {
        const hasRunner = this.jobs.some(({ owner }) => owner === job.owner);
        if (usesAny(job, full) || (this.room <= 0 && hasRunner)) continue;
        const lacking = await places.take(job.resources);
        if (lacking) {
          full.push(lacking);
          continue;
        }
        // Nothing overtakes it, or small jobs would starve one that needs several GPUs.
        if (job.gpus > this.freeDevices.length) return false;
        const claimed = await claimJob(store.db, job.id, worker);
        if (claimed) {
          this.start(job, claimed, places);
          places = undefined;
        }
        return true;
      }
      return false;
    } finally {
      await places?.close();
    }
  }

  private start(waiting: WaitingJob, job: ClaimedJob, places: Places): void {
    const { runners, onError } = this.options;
    const devices = this.freeDevices.slice(0, job.gpus);
    const yielding = new AbortController();
    const running = { ...waiting, devices, places, yielding, overdueSeconds: 0, isWaiting: false };
    const onWaiting = (isWaiting: boolean): void => {
      running.isWaiting = isWaiting;
    };
    const slot = { devices, yielding: yielding.signal, lost: places.lost, onWaiting };
    const run = async (): Promise<void> => {
      const end = await runJob(this.scheduler, { job, slot, runners }).catch(onError);
      await places.close().catch(onError);
      this.running.delete(running);
      this.events.emit("change");
      // After an outage the next tick tries again, which spares the database a loop without a pause.
      if (end && (end.status !== "queued" || end.counts || yielding.signal.aborted))
        this.fill().catch(onError);
    };
    this.running.set(running, run());
  }

  private async askToYield(): Promise<void> {
    const { jobs } = this;
    const unasked = jobs.filter(({ yielding }) => !yielding.signal.aborted);
    if (unasked.length === 0) return;
    const rivals = await this.candidates();
    const owed = (job: RunningJob): WaitingJob[] =>
      rivals.filter(
        (rival) => rival.stageKey !== job.stageKey && this.share.owes(job, rival, jobs),
      );
    const ready = this.room > 0 ? [] : await this.withPlaces(new Set(unasked.flatMap(owed)));
    for (const job of unasked) {
      const blocks = (rival: WaitingJob): boolean =>
        ready.includes(rival) || usesAny(rival, job.resources);
      if (owed(job).some(blocks) || (await job.places.areAwaited())) job.yielding.abort();
    }
  }

  /** Those that lack nothing but a runner. */
  private async withPlaces(jobs: Iterable<WaitingJob>): Promise<WaitingJob[]> {
    const places = new Places(this.scheduler);
    const ready: WaitingJob[] = [];
    try {
      for (const job of jobs) {
        if (!(await places.take(job.resources))) ready.push(job);
        await places.release();
      }
      return ready;
    } finally {
      await places.close();
    }
  }
}
