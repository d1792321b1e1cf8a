import { InputError } from "@tandem/core/common";
import { BROWSER_IDLE_MINUTES } from "@tandem/core/serving";
import type { LiveBrowser } from "../recording/live/live-browser.ts";

/** The live browsers that this process holds: one at most for each member. */
export class OpenBrowsers {
  private readonly byOwner = new Map<string, LiveBrowser>();

  async add(browser: LiveBrowser): Promise<void> {
    const earlier = this.byOwner.get(browser.owner);
    this.byOwner.set(browser.owner, browser);
    await earlier?.close("You have opened another.");
  }

  /** Throws `InputError`. Someone else's browser is as good as none. */
  get({ id, owner }: { id: string; owner: string }): LiveBrowser {
    const browser = this.byOwner.get(owner);
    if (browser?.id === id) return browser;
    throw InputError.at(
      "id",
      `You have no such browser. One closes after ${BROWSER_IDLE_MINUTES} idle minutes, or when you open another.`,
    );
  }

  async close(browser: LiveBrowser): Promise<void> {
    if (this.byOwner.get(browser.owner) === browser) this.byOwner.delete(browser.owner);
    await browser.close("It was closed.");
  }

  /** Closes those that have been left. */
  async sweep(): Promise<void> {
    const limit = performance.now() - BROWSER_IDLE_MINUTES * 60_000;
    const left = [...this.byOwner.values()].filter(({ usedAt }) => usedAt < limit);
    await Promise.all(left.map((browser) => this.close(browser)));
  }
}
