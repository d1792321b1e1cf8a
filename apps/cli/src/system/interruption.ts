import { once } from "node:events";

/**
 * Aborts when the user wants the command to end. Repeats are ignored, because under npm one Ctrl-C
 * arrives twice.
 */
export function watchInterruption(): AbortSignal {
  const controller = new AbortController();
  const interrupt = (): void => controller.abort();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, interrupt);

  // npm does not pass SIGHUP on: it just ends, and leaves us with another parent.
  if (process.env.npm_lifecycle_script?.includes("bin/tandem.js")) {
    const npm = process.ppid;
    setInterval(() => process.ppid !== npm && interrupt(), 500).unref();
  }
  return controller.signal;
}

/** Keeps the process alive until then. */
export async function untilAborted(signal: AbortSignal): Promise<void> {
  const keepAlive = setInterval(() => undefined, 60_000);
  if (!signal.aborted) await once(signal, "abort");
  clearInterval(keepAlive);
}
