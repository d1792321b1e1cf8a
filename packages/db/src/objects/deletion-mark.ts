import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { ObjectStore } from "./object-store.ts";

const NAME = "pruning/state";
const DELETING = "deleting";
/** How long a writer trusts that nothing is being deleted. Releases share it, so it never grows. */
const TRUST_MS = 500;

export const isDeleting = (state: string): boolean => state.startsWith(DELETING);

/**
 * An object that tells writers whether a pruning is deleting. No state comes twice, so one that is
 * the same before and after a write shows that no pruning came between.
 */
export class DeletionMark {
  private known?: { state: string; askedAt: number };

  constructor(private readonly objects: ObjectStore) {}

  /** A state that it had at some time before now. */
  async earlier(): Promise<string> {
    return this.known?.state ?? this.read();
  }

  /** If this is not `isDeleting`, a pruning has yet to look at its first blob, or it has ended. */
  async current(): Promise<string> {
    const { known } = this;
    const isFresh = known && performance.now() - known.askedAt < TRUST_MS;
    return isFresh && !isDeleting(known.state) ? known.state : this.read();
  }

  /** Returns when no writer goes by the state before. */
  async raise(): Promise<void> {
    await this.objects.write(NAME, Buffer.from(`${DELETING} ${randomUUID()}`));
    await sleep(TRUST_MS * 1.2);
  }

  /** Also lowers what a killed pruning has left raised. */
  async lower(): Promise<void> {
    if (!isDeleting(await this.read())) return;
    await this.objects.write(NAME, Buffer.from(`done ${randomUUID()}`));
  }

  private async read(): Promise<string> {
    const askedAt = performance.now();
    const state = Buffer.from((await this.objects.read(NAME)) ?? []).toString();
    this.known = { state, askedAt };
    return state;
  }
}
