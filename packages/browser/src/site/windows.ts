import type { Page } from "playwright-core";
import { z } from "zod";
import type { PageDriver } from "../driver/page-driver.ts";
import type { SiteWindow, WindowReading } from "./window.ts";

/** A step waits this long for a window that it has opened. A later screen shows a slower one. */
const OPENING_MS = 5_000;
const MOST_WINDOWS = 10;
const closedPage = /page has closed|been closed|session with given id not found|target closed/i;

const openSchema = z.object({ userGesture: z.boolean() });

/** The open windows of a session. An agent sees and works the newest. */
export class Windows {
  private readonly popUps: SiteWindow[] = [];
  /** Pop-ups that a page has opened to fill later. Until then a person would not turn to them. */
  private readonly blank = new Set<SiteWindow>();
  /** Those that have been asked for and have no page yet, and those that are still loading. */
  private announced = 0;
  private loading = 0;
  /** How many have been loaded in all. */
  private opened = 0;

  constructor(
    readonly first: SiteWindow,
    /** Makes a pop-up a part of the session. */
    private readonly prepare: (driver: PageDriver) => Promise<SiteWindow>,
  ) {
    first.driver.onPopUp = (page) => void this.add(page);
    this.follow(first);
  }

  get all(): SiteWindow[] {
    return [this.first, ...this.popUps.filter(({ driver }) => !driver.tab.page.isClosed())];
  }

  get current(): SiteWindow {
    return this.all.findLast((window) => !this.blank.has(window)) ?? this.first;
  }

  get isOpening(): boolean {
    return this.announced > 0;
  }

  /** A window whose first request is cancelled, or is a download, never gets a page. */
  stopAwaiting(): void {
    if (this.announced > 0) this.announced--;
  }

  /** Works the current window. Nothing if that is a pop-up, and closes meanwhile. */
  async use<T>(work: (window: SiteWindow) => Promise<T>): Promise<T | undefined> {
    const { current } = this;
    if (current === this.first) return work(current);
    try {
      return await Promise.race([work(current), current.closed]);
    } catch (error) {
      if (!closedPage.test(String(error))) throw error;
      await this.close(current);
      return undefined;
    }
  }

  /** Reads the window that is the newest once all that are opening or closing have done so. */
  async read(): Promise<WindowReading> {
    this.blank.clear();
    for (let read = 1; ; read++) {
      const { current, opened } = this;
      const seen = await this.use((window) => window.read());
      await this.first.driver.timeouts.until(OPENING_MS, () => this.announced + this.loading <= 0);
      this.announced = 0;
      this.loading = 0;
      // A window that has come and gone may have handed something to its opener.
      const isStale = this.opened !== opened && read < MOST_WINDOWS;
      if (!seen || isStale || current !== this.current) continue;
      if (current === this.first) return seen;
      if (seen.report.isClosing) await this.close(current);
      else if (seen.report.url === "about:blank" && seen.elements.length === 0)
        this.blank.add(current);
      else return seen;
    }
  }

  async close(popUp: SiteWindow): Promise<void> {
    const place = this.popUps.indexOf(popUp);
    if (place >= 0) this.popUps.splice(place, 1);
    await popUp.driver.tab.close();
  }

  private follow({ driver }: SiteWindow): void {
    driver.tab.session.on("Page.windowOpen", (event) => {
      // The browser blocks any other.
      if (openSchema.parse(event).userGesture) this.announced++;
    });
  }

  private async add(page: Page): Promise<void> {
    this.stopAwaiting();
    this.loading++;
    try {
      const window = await this.prepare(await this.first.driver.popUp(page));
      this.follow(window);
      this.popUps.push(window);
      const [, oldest, ...others] = this.all;
      if (oldest && others.length >= MOST_WINDOWS) await this.close(oldest);
    } catch {
      // It has closed, or cannot be confined and so must.
      await page.close().catch(() => undefined);
    }
    this.opened++;
    this.loading = Math.max(0, this.loading - 1);
  }
}
