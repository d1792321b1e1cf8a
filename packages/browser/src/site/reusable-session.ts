import type { Chromium } from "../chromium.ts";
import { succeedsWithin } from "../deadline.ts";
import { forgetSite } from "./forget-site.ts";
import { Screens } from "./screens.ts";
import { SiteSession } from "./session.ts";
import type { SessionOptions } from "./session-options.ts";
import { openPage } from "./session-page.ts";

const CLEAR_MS = 5_000;
/** The page's process grows with each, also outside its heap: by about 8 MB on TiddlyWiki. */
export const MOST_VISITS = 30;

/** A session that serves one visit of a site after another, which is many times quicker than new ones. */
export class ReusableSession extends SiteSession {
  private visits = 1;

  static override async start(
    chromium: Chromium,
    options: SessionOptions,
  ): Promise<ReusableSession> {
    return new ReusableSession(await openPage(chromium, options), options).confined();
  }

  /** Leaves the page and forgets all but the HTTP cache. If this gives false, it must be closed. */
  async clear(): Promise<boolean> {
    const { watch, front, page } = this;
    if (this.visits >= MOST_VISITS) return false;
    if (watch.failure || watch.calls > 0 || this.confinement.hold || !front.isPlain) return false;
    const leaving = front.acceptingDialogs(() => this.driver.leave());
    if (!(await succeedsWithin(CLEAR_MS, leaving))) return false;
    page.own?.originProxy.disconnect();
    page.blocked.clear();
    return succeedsWithin(CLEAR_MS, forgetSite(this.tab, this.site));
  }

  /** Begins the next visit, after `clear`. False if its browser has gone. */
  reuse({ saveScreenshot, readsText = true }: SessionOptions): boolean {
    this.visits++;
    this.screens = new Screens(this.front, this.confinement.forbidden, { saveScreenshot });
    this.driver.readsText = readsText;
    this.page.own?.originProxy.reconnect();
    return !this.tab.page.isClosed();
  }
}
