import { setTimeout as sleep } from "node:timers/promises";
import { EnvironmentError } from "@tandem/core/agent";
import { type Site, SiteTurn } from "@tandem/db";
import type { Config } from "../config.ts";

const POLL_MS = 200;
const LONG_WAIT_MS = 10_000;

export interface TurnOptions {
  config: Pick<Config, "databaseUrl">;
  /** How long to wait while other episodes have the site. By default, for as long as it takes. */
  waitMs?: number;
  /** Called often during that wait. It may throw to stop. */
  onWait?(): void;
  /** Told once of a long wait. */
  warn?(message: string): void;
}

export async function awaitTurn(
  site: Site,
  places: number,
  options: TurnOptions,
): Promise<SiteTurn> {
  const { config, onWait, warn, waitMs = Number.POSITIVE_INFINITY } = options;
  const start = performance.now();
  const busy = `The site "${site.name}" is busy with other episodes`;
  let warned = false;
  const turn = await SiteTurn.open(config.databaseUrl);
  try {
    while (!(await turn.take(site.id, places))) {
      const waited = performance.now() - start;
      if (waited > waitMs) throw new EnvironmentError(busy);
      if (waited > LONG_WAIT_MS && !warned) warn?.(`${busy}, so this run waits its turn.`);
      warned = waited > LONG_WAIT_MS;
      onWait?.();
      await sleep(POLL_MS);
    }
    return turn;
  } catch (error) {
    await turn.end();
    throw error;
  }
}
