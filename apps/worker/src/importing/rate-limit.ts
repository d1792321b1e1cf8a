import { setTimeout as sleep } from "node:timers/promises";

/** The hub counts requests in fixed windows of this length. */
const WINDOW_SECONDS = 300;
const UNSTATED_SECONDS = 60;
/** For one request. A limit that outlasts these is used up by others at the same address. */
const MOST_WAITS = 12;

/** Calls `onTick` every second, which may throw to end the pause. */
export async function pause(seconds: number, onTick: () => void): Promise<void> {
  for (let left = seconds; left > 0; left--) {
    onTick();
    await sleep(1000);
  }
}

/** The hub sends `RateLimit: "resolvers";r=0;t=SECONDS`, and a mirror may send `Retry-After`. */
function secondsToWait({ headers }: Response): number {
  const stated = headers.get("RateLimit")?.match(/;\s*t=(\d+)/)?.[1] ?? headers.get("Retry-After");
  const seconds = stated && /^\d+$/.test(stated) ? Number(stated) : UNSTATED_SECONDS;
  return Math.min(seconds, WINDOW_SECONDS) + 1;
}

/** A `fetch` that waits out the hub's rate limit. */
export function fetchWithinLimit(
  onTick: () => void,
  warn: (message: string) => void,
): typeof fetch {
  let warnedUntil = 0;
  return async (url, options) => {
    for (let waits = 0; ; waits++) {
      const response = await fetch(url, options);
      if (response.status !== 429 || waits === MOST_WAITS) return response;
      await response.body?.cancel();
      const seconds = secondsToWait(response);
      if (performance.now() >= warnedUntil) {
        warnedUntil = performance.now() + (seconds - 1) * 1000;
        warn(
          `The hub's rate limit is reached. Going on in ${seconds} s. HF_TOKEN raises the limit.`,
        );
      }
      await pause(seconds, onTick);
    }
  };
}
