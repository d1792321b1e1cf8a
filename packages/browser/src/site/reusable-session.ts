import type { Chromium } from "../chromium.ts";
import { succeedsWithin } from "../deadline.ts";
import { forgetSite } from "./forget-site.ts";
import { Screens } from "./screens.ts";
import { SiteSession } from "./session.ts";
import type { SessionOptions } from "./session-options.ts";
import { openPage } from "./session-page.ts";

const CLEAR_MS = 5_000;

/** A session that serves one visit of a site after another, which is many times quicker than new ones. */
export class ReusableSession extends SiteSession {
  static override async start(
    chromium: Chromium,
    options: SessionOptions,
  ): Promise<ReusableSession> {
    return new ReusableSession(await openPage(chromium, options), options).confined();
  }

  /** Leaves the page and forgets all but the HTTP cache. If this gives false, it must be closed. */
  async clear(): Promise<boolean> {
    const { watch, front, page } = this;
    if (watch.failure || watch.calls > 0 || this.confinement.hold || !front.isPlain) return false;
    const leaving = front.acceptingDialogs(() => this.driver.leave());
    if (!(await succeedsWithin(CLEAR_MS, leaving))) return false;
    page.own?.originProxy.disconnect();
    page.blocked.clear();
    return succeedsWithin(CLEAR_MS, forgetSite(this.tab, this.site));
  }

  /** Begins the next visit, after `clear`. False if its browser has gone. */
  reuse({ saveScreenshot, readsText = true }: SessionOptions): boolean {
    this.screens = new Screens(this.front, this.confinement.forbidden, saveScreenshot);
    this.driver.readsText = readsText;
    this.page.own?.originProxy.reconnect();
    return !this.tab.page.isClosed();
  }
}
