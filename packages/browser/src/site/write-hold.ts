import { setTimeout as sleep } from "node:timers/promises";
import {
  EnvironmentError,
  type HeldWrite,
  isReadOnlyUrl,
  type Veto,
  type VetoedWrites,
} from "@tandem/core/environments";
import type { Action } from "@tandem/core/gui";
import { succeedsWithin } from "../deadline.ts";
import type { Timeouts } from "../timeouts.ts";

/** Writes that follow the first within this time are reviewed with it. */
const GATHER_MS = 100;
/** How long the next screen waits for the site to answer what was approved. */
const ANSWER_MS = 3_000;
/** A page may try a cancelled write again without end. */
const MOST_VETOED = 20;

export interface WritePolicy {
  readOnlyUrls: readonly string[];
  /**
   * Whether to send these, which followed `action`. It is asked only during a call to the session,
   * which it must not call itself, and may take any time. If it throws, so does that call.
   * Without it, what is not vetoed is sent at once.
   */
  review?(writes: HeldWrite[], action: Action): Promise<boolean>;
  /** A vetoed write is cancelled with no review, and so is every write after it. */
  veto?: Veto;
}

export interface Held {
  write: HeldWrite;
  /** Where it goes, in full. A confirm goes nowhere. */
  url?: string;
  /** Resolves when the site has answered. Fails if the page has given the write up. */
  send(): Promise<unknown>;
  cancel(): void;
}

/** Keeps a session's writes, from its first action on, until they have been reviewed. */
export class WriteHold {
  /** In this call. What else the page then tries is cancelled unasked. */
  private declined = false;
  /** The page gave up something that was then approved, in this call. */
  private abandoned = false;
  /** Told whenever writes start or stop waiting. */
  onWaiting?: (isWaiting: boolean) => void;
  /** The first action that a veto stopped, with what the page has tried to send since. */
  vetoed?: VetoedWrites;
  private action?: Action;
  private activeAt?: number;
  private readonly queue: (Held & { action: Action })[] = [];
  private readonly sent: Promise<unknown>[] = [];
  private readonly navigations: (() => void)[] = [];
  private isWaiting = false;
  private reviewing?: Promise<void>;
  private hasNews = false;
  private isClosed = false;
  /** Present during a call to the session. */
  private failCall?: (error: unknown) => void;

  constructor(
    private readonly policy: WritePolicy,
    private readonly timeouts: Timeouts,
  ) {}

  /** Why what the page tried to send during this call did not go. Nothing if it did. */
  get refusal(): string | undefined {
    if (this.vetoed) return "What the action would have sent was vetoed";
    if (this.declined) return "What the action would have sent was declined";
    return this.abandoned
      ? "The page gave up what was approved before it could be sent"
      : undefined;
  }

  /** Milliseconds since the last action or answer. Nothing before the first action. */
  get sinceActivity(): number | undefined {
    return this.activeAt && performance.now() - this.activeAt;
  }

  /** Whether a write would now be sent at once. */
  get letsAllPass(): boolean {
    const { action, policy } = this;
    return !action || !(policy.review || this.isVetoed(action) || this.isClosed);
  }

  isVetoed(action: Action): boolean {
    return this.vetoed !== undefined || this.policy.veto?.(action) === true;
  }

  /** What the page sends from now on is put down to this action. */
  follow(action: Action): void {
    this.action = action;
    this.activeAt = performance.now();
  }

  add(held: Held): void {
    const { action } = this;
    const onlyReads = held.url && isReadOnlyUrl(this.policy.readOnlyUrls, held.url);
    if (!action || onlyReads || this.letsAllPass) {
      // If this fails, the page has dropped it.
      held.send().catch(() => undefined);
    } else if (this.isVetoed(action)) {
      held.cancel();
      this.vetoed ??= { action, writes: [] };
      if (this.vetoed.writes.length < MOST_VETOED) this.vetoed.writes.push(held.write);
    } else if (this.isClosed || (this.declined && this.failCall)) {
      held.cancel();
    } else {
      this.queue.push({ ...held, action });
      this.setWaiting(true);
      this.startReview();
    }
  }

  /** A page that posts and leaves at once would take its held write with it. */
  delayNavigation(go: () => void): void {
    if (this.isWaiting) this.navigations.push(go);
    else go();
  }

  /** Writes that come between calls stay held until the next. */
  async reviewDuring<T>(call: () => Promise<T>): Promise<T> {
    this.declined = false;
    this.abandoned = false;
    try {
      return await new Promise<T>((resolve, reject) => {
        this.failCall = reject;
        this.startReview();
        call().then(async (result) => {
          // A review that has begun belongs to this call. The next one finds the call over.
          await this.reviewing;
          resolve(result);
        }, reject);
      });
    } finally {
      this.failCall = undefined;
    }
  }

  /** Waits for the review in progress, and the site's answers. False if there was none since last time. */
  async settle(): Promise<boolean> {
    await this.reviewing;
    await Promise.all(this.sent.splice(0));
    const { hasNews } = this;
    this.hasNews = false;
    return hasNews;
  }

  close(): void {
    this.isClosed = true;
    for (const { cancel } of this.queue.splice(0)) cancel();
    this.failCall?.(new EnvironmentError("The browser was closed"));
  }

  private startReview(): void {
    if (this.reviewing || !this.failCall || this.queue.length === 0) return;
    this.reviewing = this.timeouts
      .suspendedDuring(() => this.review())
      .finally(() => {
        this.reviewing = undefined;
        this.startReview();
      });
  }

  private async review(): Promise<void> {
    await sleep(GATHER_MS);
    const [first] = this.queue;
    if (!first || !this.failCall) return;
    const batch = this.queue.splice(0);
    const writes = batch.map(({ write }) => write);
    let isApproved = false;
    try {
      isApproved = (await this.policy.review?.(writes, first.action)) === true;
    } catch (error) {
      this.failCall?.(error);
    }
    this.hasNews = true;
    this.activeAt = performance.now();
    if (isApproved && !this.isClosed) {
      for (const held of batch) {
        // An autosave drops its last request when it has a newer one.
        const isReplaced = batch.findLast(({ url }) => url === held.url) !== held;
        const sending = held.send().catch(() => {
          this.abandoned ||= !isReplaced;
        });
        this.sent.push(succeedsWithin(ANSWER_MS, sending));
      }
    } else {
      this.declined = true;
      for (const { cancel } of [...batch, ...this.queue.splice(0)]) cancel();
    }
    if (this.queue.length === 0) this.setWaiting(false);
  }

  private setWaiting(isWaiting: boolean): void {
    if (isWaiting !== this.isWaiting) this.onWaiting?.(isWaiting);
    this.isWaiting = isWaiting;
    if (isWaiting) return;
    const answered = Promise.all(this.sent);
    for (const go of this.navigations.splice(0)) void answered.then(go);
  }
}
