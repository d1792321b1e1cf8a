import { setTimeout as sleep } from "node:timers/promises";
import { EnvironmentError } from "@tandem/core/agent";
import type { Action } from "@tandem/core/gui";
import { excerptOf, type HeldWrite, isReadOnlyUrl } from "@tandem/core/sites";
import type { Dialog } from "playwright-core";
import { succeedsWithin } from "../deadline.ts";
import type { Timeouts } from "../timeouts.ts";

/** Writes that follow the first within this time are reviewed with it. */
const GATHER_MS = 100;
/** How long the next screen waits for the site to answer what was approved. */
const ANSWER_MS = 3_000;

export interface WritePolicy {
  readOnlyUrls: readonly string[];
  /**
   * Whether to send these, which followed `action`. It is asked only during a call to the session,
   * which it must not call itself, and may take any time. If it throws, so does that call.
   */
  review(writes: HeldWrite[], action: Action): Promise<boolean>;
}

export interface Held {
  write: HeldWrite;
  /** Resolves when the site has answered. Fails if the page has given the write up. */
  send(): Promise<unknown>;
  cancel(): void;
}

/** Keeps a session's writes, from its first action on, until they have been reviewed. */
export class WriteHold {
  /** In this call or the last. What else the page then tries is cancelled unasked. */
  declined = false;
  private action?: Action;
  private readonly queue: (Held & { action: Action })[] = [];
  private readonly sent: Promise<unknown>[] = [];
  private reviewing?: Promise<void>;
  private hasNews = false;
  private isClosed = false;
  /** Present during a call to the session. */
  private failCall?: (error: unknown) => void;

  constructor(
    private readonly policy: WritePolicy,
    private readonly timeouts: Timeouts,
  ) {}

  /** What the page sends from now on is put down to this action. */
  follow(action: Action): void {
    this.action = action;
  }

  /** Whether a write to this URL must be added. */
  covers(url: string): boolean {
    return !isReadOnlyUrl(this.policy.readOnlyUrls, url);
  }

  add(held: Held): void {
    const { action } = this;
    if (this.isClosed || (this.declined && this.failCall)) held.cancel();
    else if (!action) held.send().catch(() => undefined);
    else this.queue.push({ ...held, action });
    this.startReview();
  }

  /** Writes that come between calls stay held until the next. */
  async reviewDuring<T>(call: () => Promise<T>): Promise<T> {
    this.declined = false;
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
      isApproved = await this.policy.review(writes, first.action);
    } catch (error) {
      this.failCall?.(error);
    }
    this.hasNews = true;
    if (isApproved && !this.isClosed) {
      this.sent.push(...batch.map(({ send }) => succeedsWithin(ANSWER_MS, send())));
    } else {
      this.declined = true;
      for (const { cancel } of [...batch, ...this.queue.splice(0)]) cancel();
    }
  }
}

/** Accepting a confirm is a write. Other dialogs are accepted at once. */
export function holdConfirm(hold: WriteHold, dialog: Dialog): void {
  if (dialog.type() !== "confirm") {
    void succeedsWithin(ANSWER_MS, dialog.accept());
    return;
  }
  const url = excerptOf(dialog.page()?.url() ?? "");
  hold.add({
    write: { kind: "confirm", url, message: excerptOf(dialog.message()) },
    send: () => dialog.accept(),
    cancel: () => void succeedsWithin(ANSWER_MS, dialog.dismiss()),
  });
}
