const PULSE_MS = 500;

let listener: (() => void) | undefined;
let toldAt = Number.NEGATIVE_INFINITY;
let allowedUntil = 0;

/**
 * Says that this process's job is getting on, and how long its next piece of work may take, if
 * that is long. A job that gives no such sign is taken to hang. Outside a job it does nothing.
 */
export function pulse(allowanceMs = 0): void {
  const now = performance.now();
  allowedUntil = Math.max(allowedUntil, now + allowanceMs);
  if (now - toldAt < PULSE_MS) return;
  toldAt = now;
  listener?.();
}

/** For work that gives no sign of its own, and has its own time limit. */
export async function pulsingUntil<Result>(work: Promise<Result>): Promise<Result> {
  const pulsing = setInterval(pulse, PULSE_MS);
  try {
    return await work;
  } finally {
    clearInterval(pulsing);
  }
}

/** Calls `onPulse` for as long as the work gets on, or waits within an allowance. */
export async function withPulse<Result>(
  onPulse: () => void,
  work: () => Promise<Result>,
): Promise<Result> {
  listener = onPulse;
  allowedUntil = 0;
  const waiting = setInterval(() => performance.now() < allowedUntil && pulse(), PULSE_MS);
  try {
    return await work();
  } finally {
    clearInterval(waiting);
    listener = undefined;
  }
}
