import { nextTask, type PageClock } from "./clock.ts";

/** Settling waits for a timer that is due this soon: debounces and animations are. */
const SOON_MS = 500;
/** Timers that set timers this many times over are a loop, and may never end. */
const LONGEST_CHAIN = 3;
/** A page that never comes to rest is read as it is after this long. */
const LONGEST_WAIT_MS = 1_500;
const POLL_MS = 4;

const real = {
  setTimeout: setTimeout.bind(window),
  clearTimeout: clearTimeout.bind(window),
  requestAnimationFrame: requestAnimationFrame.bind(window),
  cancelAnimationFrame: cancelAnimationFrame.bind(window),
};

/**
 * Leaves time alone, and only follows the timers that are about to fire. A page that talks to a
 * server needs that: its timeouts, heartbeats and tokens go by the server's clock.
 */
export class RealClock implements PageClock {
  /** The delay of each. */
  private readonly awaited = new Map<string, number>();
  private chain = 0;

  install(): void {
    Object.assign(window, {
      setTimeout: (handler: TimerHandler, delay?: number, ...rest: unknown[]) =>
        typeof handler !== "function" || Number(delay) > SOON_MS
          ? real.setTimeout(handler, delay, ...rest)
          : this.follow(
              "timer",
              Number(delay) || 0,
              (run) => real.setTimeout(run, delay),
              () => handler.apply(window, rest),
            ),
      requestAnimationFrame: (callback: FrameRequestCallback) =>
        this.follow("frame", 0, real.requestAnimationFrame, callback),
      clearTimeout: (id: number) => this.cancel("timer", id, real.clearTimeout),
      clearInterval: (id: number) => this.cancel("timer", id, real.clearTimeout),
      cancelAnimationFrame: (id: number) => this.cancel("frame", id, real.cancelAnimationFrame),
    });
  }

  async settle(): Promise<void> {
    const end = performance.now() + LONGEST_WAIT_MS;
    while (this.awaited.size > 0 && performance.now() < end) await this.pass(POLL_MS);
  }

  async keepUp(milliseconds: number): Promise<void> {
    const end = performance.now() + milliseconds;
    const isBusy = (): boolean => [...this.awaited.values()].some((delay) => delay <= milliseconds);
    while (isBusy() && performance.now() < end) await this.pass(POLL_MS);
  }

  pass(milliseconds: number): Promise<void> {
    return new Promise((resolve) => real.setTimeout(resolve, milliseconds));
  }

  private follow(
    kind: string,
    delay: number,
    schedule: (run: FrameRequestCallback) => number,
    callback: FrameRequestCallback,
  ): number {
    const place = this.chain + 1;
    const id = schedule((time) => {
      this.awaited.delete(`${kind} ${id}`);
      // Until the next task, so that a loop of awaited sleeps counts as a chain too.
      this.chain = place;
      void nextTask().then(() => {
        this.chain = 0;
      });
      callback(time);
    });
    if (place <= LONGEST_CHAIN) this.awaited.set(`${kind} ${id}`, delay);
    return id;
  }

  private cancel(kind: string, id: number, cancel: (id: number) => void): void {
    this.awaited.delete(`${kind} ${id}`);
    cancel(id);
  }
}
