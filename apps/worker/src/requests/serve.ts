import { EventEmitter, once } from "node:events";
import type { Watch } from "@tandem/db";

/** How soon work is found whose notice was lost. */
const LOOK_MS = 1_000;

/** Awaits something without counting towards `atOnce`. */
export type Idle = <Result>(waiting: Promise<Result>) => Promise<Result>;

interface RequestLoop<Work> {
  watch: Watch;
  until: AbortSignal;
  atOnce: number;
  /** The most in hand, with those that are idle. By default `atOnce`. */
  inHand?: number;
  take(limit: number): Promise<Work[]>;
  handle(work: Work, idle: Idle): Promise<void>;
  onError(error: unknown): void;
}

/** Takes work as it is announced and as room comes free. */
export async function serve<Work>(service: RequestLoop<Work>): Promise<void> {
  const { watch, until, atOnce, inHand = atOnce, take, handle, onError } = service;
  const changes = new EventEmitter();
  const taken = new Set<{ isIdle: boolean }>();
  const room = (): number => {
    const active = [...taken].filter(({ isIdle }) => !isIdle).length;
    return Math.min(atOnce - active, inHand - taken.size);
  };

  function start(work: Work): void {
    const state = { isIdle: false };
    taken.add(state);
    const idle: Idle = (waiting) => {
      state.isIdle = true;
      changes.emit("room");
      return waiting.finally(() => {
        state.isIdle = false;
      });
    };
    void handle(work, idle)
      .catch(onError)
      .finally(() => {
        taken.delete(state);
        changes.emit("room");
      });
  }

  while (!until.aborted) {
    try {
      if (room() > 0) for (const work of await take(room())) start(work);
    } catch (error) {
      onError(error);
    }
    await (room() > 0 ? watch.next(LOOK_MS) : once(changes, "room"));
  }
}
