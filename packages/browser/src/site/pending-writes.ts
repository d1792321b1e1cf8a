import type { Socket } from "node:net";
import type { Duplex } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";

/** A write that takes longer may be a long poll, and is no longer awaited. */
const ANSWER_MS = 10_000;
const POLL_MS = 5;
/** A browser starts a request in a piece of its own. Encrypted bytes never look like this. */
const WRITE = /^(POST|PUT|PATCH|DELETE) /;

/**
 * The writes that a site has been sent and has not answered. A server carries one out whether or
 * not the page still waits, so its connection outlasts the browser's.
 */
export class PendingWrites {
  /** By the site's connection, when its write is overdue. */
  private readonly dueAt = new Map<Socket, number>();

  /** Passes on what each side sends. `first` has come from the browser already. */
  relay(browser: Duplex, site: Socket, first?: Buffer): void {
    const note = (sent: Buffer): void => {
      if (WRITE.test(sent.toString("latin1", 0, "DELETE ".length)))
        this.dueAt.set(site, performance.now() + ANSWER_MS);
    };
    if (first) {
      note(first);
      site.write(first);
    }
    browser.on("data", note).pipe(site, { end: false }).pipe(browser);
    for (const event of ["data", "end", "error"]) site.on(event, () => this.dueAt.delete(site));
  }

  /** Ends a connection that the browser has left, once it has no write to answer. */
  release(site: Socket): void {
    const end = (): void => void site.destroy();
    if (this.dueAt.has(site))
      site.unpipe().unref().once("data", end).setTimeout(ANSWER_MS, end).resume();
    else end();
  }

  /** Waits for the answers that are due now. False if a write is left without one. */
  async awaitAnswers(): Promise<boolean> {
    for (const [site, due] of [...this.dueAt])
      while (this.dueAt.get(site) === due && performance.now() < due) await sleep(POLL_MS);
    return this.dueAt.size === 0;
  }
}
