import { setTimeout as sleep } from "node:timers/promises";
import { EnvironmentError } from "@tandem/core/environments";
import { PlaceLock, type Site } from "@tandem/db";
import { whileWaiting } from "../../runner/waiting.ts";
import type { EnvironmentHost } from "../runtime.ts";

const POLL_MS = 200;

/** Takes a place on a site for one episode. Evaluations make way for it between their episodes. */
export async function awaitTurn(
  site: Site,
  places: number,
  { config, hasTurn, onWait, waitMs = Number.POSITIVE_INFINITY }: EnvironmentHost,
): Promise<Pick<PlaceLock, "end">> {
  if (hasTurn?.(site)) return { end: () => Promise.resolve() };
  const start = performance.now();
  const lock = await PlaceLock.open(config.databaseUrl);
  async function poll(): Promise<void> {
    while (!(await lock.take(site.id, places))) {
      if (performance.now() - start > waitMs)
        throw new EnvironmentError(`The site "${site.name}" is busy with other episodes`);
      onWait?.();
      await sleep(POLL_MS);
    }
  }
  try {
    await whileWaiting(lock.awaiting(site.id, poll));
    return lock;
  } catch (error) {
    await lock.end();
    throw error;
  }
}
