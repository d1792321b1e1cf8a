import { setTimeout as sleep } from "node:timers/promises";

const POLL_MS = 10;

interface Timeout {
  milliseconds: number;
  expire: () => void;
  timer?: NodeJS.Timeout;
}

/** Timeouts that can be suspended together, so that waiting for a person is not the page's delay. */
export class Timeouts {
  private readonly running = new Set<Timeout>();
  private isSuspended = false;

  /** Returns the function that cancels it, which must be called in any case. */
  after(milliseconds: number, expire: () => void): () => void {
    const timeout: Timeout = { milliseconds, expire };
    this.running.add(timeout);
    if (!this.isSuspended) start(timeout);
    return () => {
      clearTimeout(timeout.timer);
      this.running.delete(timeout);
    };
  }

  /** Waits until something holds, or the time is up. */
  async until(milliseconds: number, holds: () => boolean): Promise<void> {
    let isUp = false;
    const cancel = this.after(milliseconds, () => {
      isUp = true;
    });
    while (!isUp && !holds()) await sleep(POLL_MS);
    cancel();
  }

  /** None expires during the work, and each starts from the beginning after it. */
  async suspendedDuring<T>(work: () => Promise<T>): Promise<T> {
    this.isSuspended = true;
    for (const { timer } of this.running) clearTimeout(timer);
    try {
      return await work();
    } finally {
      this.isSuspended = false;
      for (const timeout of this.running) start(timeout);
    }
  }
}

function start(timeout: Timeout): void {
  timeout.timer = setTimeout(timeout.expire, timeout.milliseconds);
}
