/** A shorter wait is over before another job could start. */
const LONG_WAIT_MS = 1_000;

let longWaits = 0;
let listener: ((isWaiting: boolean) => void) | undefined;

export function onWaiting(tell: (isWaiting: boolean) => void): void {
  listener = tell;
}

/** Wraps a wait for something that others hold. Meanwhile the job does not count as taking a runner. */
export async function whileWaiting<Result>(wait: Promise<Result>): Promise<Result> {
  let isLong = false;
  const timer = setTimeout(() => {
    isLong = true;
    if (++longWaits === 1) listener?.(true);
  }, LONG_WAIT_MS);
  try {
    return await wait;
  } finally {
    clearTimeout(timer);
    if (isLong && --longWaits === 0) listener?.(false);
  }
}
