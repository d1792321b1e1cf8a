/** A timer as long as this may be a request's timeout. */
const SHORTEST_TIMEOUT_MS = 1_000;
/** A timer up to this long may be a debounce or an autosave. */
const LONGEST_DEBOUNCE_MS = 5_000;
const RECHECK_MS = 100;

/** A worker gets its timers, on its prototype, only after this script has run. */
function original(
  name: `${"set" | "clear"}${"Timeout" | "Interval"}`,
): (...given: unknown[]) => number {
  const own = self[name];
  return (...given) =>
    Reflect.apply(own ?? Reflect.get(Object.getPrototypeOf(self), name), self, given);
}

/**
 * Stops a page's timers while a write waits for a person. The page would otherwise give the write
 * up, or send it again.
 */
export class HeldTimers {
  /** By the id that the page knows. A postponed timer has another `id` with the browser. */
  private readonly live = new Map<number, { id: number; due: number }>();
  private readonly periods = new Map<number, number>();
  private readonly requests = new Set<XMLHttpRequest>();
  private stoppedAt?: number;
  private stoppedFor = 0;

  /** Intervals go on while `needsHeartbeats`: one of them may be keeping a socket open. */
  constructor(private readonly needsHeartbeats: () => boolean) {
    this.followTimers();
    AbortSignal.timeout = (delay) => {
      const controller = new AbortController();
      const reason = new DOMException("signal timed out", "TimeoutError");
      setTimeout(() => controller.abort(reason), delay);
      return controller.signal;
    };
    // A service worker has none.
    if ("XMLHttpRequest" in globalThis) this.followRequests();
  }

  setStopped(isStopped: boolean): void {
    if (isStopped) {
      this.stoppedAt ??= performance.now();
      for (const request of this.requests) request.timeout = 0;
    } else if (this.stoppedAt !== undefined) {
      this.stoppedFor += performance.now() - this.stoppedAt;
      this.stoppedAt = undefined;
    }
  }

  /** Milliseconds until the last timer that may yet send something for an action `since` ms ago. */
  remaining(since: number): number {
    const waits = [
      ...[...this.live.values()].map(({ due }) => due - this.now()),
      ...[...this.periods.values()].map((period) => period - since),
    ];
    return Math.max(0, ...waits.filter((wait) => since + wait <= LONGEST_DEBOUNCE_MS));
  }

  private now(): number {
    return (this.stoppedAt ?? performance.now()) - this.stoppedFor;
  }

  private followTimers(): void {
    const [once, repeat] = [original("setTimeout"), original("setInterval")];
    const clearing = (clear: (id: number) => void) => (id: number) => {
      clear(this.live.get(id)?.id ?? id);
      this.live.delete(id);
      this.periods.delete(id);
    };
    Object.assign(self, {
      setTimeout: (handler: TimerHandler, given?: number, ...rest: unknown[]): number => {
        const delay = Number(given);
        if (typeof handler !== "function" || !(delay > 0)) return once(handler, given, ...rest);
        const due = this.now() + delay;
        const fire: TimerHandler = () => {
          const left = delay < SHORTEST_TIMEOUT_MS ? 0 : due - this.now();
          if (left > RECHECK_MS || (left > 0 && this.stoppedAt !== undefined)) {
            this.live.set(id, { id: once(fire, Math.max(left, RECHECK_MS)), due });
            return;
          }
          this.live.delete(id);
          handler.apply(self, rest);
        };
        const id: number = once(fire, delay);
        this.live.set(id, { id, due });
        return id;
      },
      setInterval: (handler: TimerHandler, delay?: number, ...rest: unknown[]): number => {
        if (typeof handler !== "function") return repeat(handler, delay, ...rest);
        const id = repeat(() => {
          if (this.stoppedAt === undefined || this.needsHeartbeats()) handler.apply(self, rest);
        }, delay);
        this.periods.set(id, Number(delay) || 0);
        return id;
      },
      clearTimeout: clearing(original("clearTimeout")),
      clearInterval: clearing(original("clearInterval")),
    });
  }

  private followRequests(): void {
    const { requests } = this;
    const { send } = XMLHttpRequest.prototype;
    XMLHttpRequest.prototype.send = function (body) {
      if (this.timeout > 0) {
        requests.add(this);
        this.addEventListener("loadend", () => requests.delete(this));
      }
      send.call(this, body);
    };
  }
}
