const FRAME_MS = 16;
/** Settling goes on while a one-off timer is due this soon: debounces and animations are. */
const SOON_MS = 500;
/** A page that never comes to rest gets this much more time, and is then read as it is. */
const OVERTIME_MS = 2_500;
const MOST_CALLBACKS = 2_000;

interface Timer {
  due: number;
  /** Present on intervals. */
  period?: number;
  run: () => void;
}

const channel = new MessageChannel();
const waiting: (() => void)[] = [];
channel.port1.onmessage = () => waiting.shift()?.();

/** Lets promises and posted messages run, without a real timer's delay. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    waiting.push(resolve);
    channel.port2.postMessage(null);
  });
}

/** How a page's time passes. */
export interface PageClock {
  install(): void;
  /** Waits while the page is about to do something. A virtual clock first lets this much pass. */
  settle(milliseconds: number): Promise<void>;
  pass(milliseconds: number): Promise<void>;
  /** Waits, for at most this long, for the timers that are no longer. */
  keepUp(milliseconds: number): Promise<void>;
}

/** Stands still between steps, and passes at once when told to. */
export class VirtualClock implements PageClock {
  private elapsed = 0;
  private lastId = 0;
  private timers = new Map<number, Timer>();

  constructor(private readonly startTime: number) {}

  /** Takes over the page's timers, animation frames and dates. */
  install(): void {
    const cancel = (id: number): void => void this.timers.delete(id);
    Object.assign(window, {
      setTimeout: (handler: TimerHandler, delay?: number, ...rest: unknown[]) =>
        this.add(callbackOf(handler, rest), Math.max(Number(delay) || 0, 0)),
      setInterval: (handler: TimerHandler, delay?: number, ...rest: unknown[]) => {
        const period = Math.max(Number(delay) || 0, 4);
        return this.add(callbackOf(handler, rest), period, period);
      },
      requestAnimationFrame: (callback: FrameRequestCallback) =>
        this.add(() => callback(this.elapsed), FRAME_MS),
      clearTimeout: cancel,
      clearInterval: cancel,
      cancelAnimationFrame: cancel,
    });
    performance.now = () => this.elapsed;
    const now = (): number => this.startTime + this.elapsed;
    Date.now = now;
    window.Date = new Proxy(Date, {
      construct: (real, given, subclass) =>
        Reflect.construct(real, given.length > 0 ? given : [now()], subclass),
      apply: (real) => new real(now()).toString(),
    });
  }

  /** Remembers the time and the pending timers. The function returned goes back to them. */
  checkpoint(): () => void {
    const { elapsed } = this;
    const timers = new Map(this.timers);
    return () => {
      this.elapsed = elapsed;
      this.timers = new Map(timers);
    };
  }

  /** Lets at least this much time pass, and more while the page is about to do something. */
  async settle(milliseconds: number): Promise<void> {
    const earliestEnd = this.elapsed + milliseconds;
    for (let count = 0; count < MOST_CALLBACKS; count++) {
      const next = this.earliest();
      if (!next) break;
      const [id, timer] = next;
      if (timer.due > earliestEnd + OVERTIME_MS) break;
      if (timer.due > earliestEnd && !this.isBusy()) break;
      this.fire(id, timer);
      await nextTask();
    }
    this.elapsed = Math.max(this.elapsed, earliestEnd);
  }

  pass(milliseconds: number): Promise<void> {
    return this.settle(milliseconds);
  }

  keepUp(): Promise<void> {
    return this.settle(0);
  }

  private add(run: () => void, delay: number, period?: number): number {
    this.timers.set(++this.lastId, { due: this.elapsed + delay, period, run });
    return this.lastId;
  }

  private earliest(): [number, Timer] | undefined {
    let earliest: [number, Timer] | undefined;
    for (const entry of this.timers) {
      if (!earliest || entry[1].due < earliest[1].due) earliest = entry;
    }
    return earliest;
  }

  private isBusy(): boolean {
    return [...this.timers.values()].some(
      ({ due, period }) => period === undefined && due <= this.elapsed + SOON_MS,
    );
  }

  private fire(id: number, timer: Timer): void {
    this.elapsed = Math.max(this.elapsed, timer.due);
    if (timer.period === undefined) this.timers.delete(id);
    else this.timers.set(id, { ...timer, due: this.elapsed + timer.period });
    try {
      timer.run();
    } catch (error) {
      reportError(error);
    }
  }
}

function callbackOf(handler: TimerHandler, given: unknown[]): () => void {
  const callback = typeof handler === "function" ? handler : new Function(handler);
  return () => callback.apply(window, given);
}
