import type { Watch } from "@tandem/db";

/** How soon work is found whose notice was lost. */
const LOOK_MS = 1_000;

export interface Service<Work> {
  watch: Watch;
  until: AbortSignal;
  atOnce: number;
  take(limit: number): Promise<Work[]>;
  handle(work: Work): Promise<void>;
  onError(error: unknown): void;
}

/** Takes work as it is announced and as room comes free. */
export async function serve<Work>(service: Service<Work>): Promise<void> {
  const { watch, until, atOnce, take, handle, onError } = service;
  const running = new Set<Promise<void>>();
  while (!until.aborted) {
    try {
      for (const work of await take(atOnce - running.size)) {
        const handling = handle(work)
          .catch(onError)
          .finally(() => running.delete(handling));
        running.add(handling);
      }
    } catch (error) {
      onError(error);
    }
    await (running.size < atOnce ? watch.next(LOOK_MS) : Promise.race(running));
  }
}
