import type { Element } from "@tandem/core/gui";
import { exposeClosedRoots } from "../driver/closed-roots.ts";
import type { PageDriver } from "../driver/page-driver.ts";
import { type SiteReport, siteReportSchema } from "../driver/protocol.ts";
import type { OriginProxy } from "./origin-proxy.ts";
import { SiteResponses } from "./site-answers.ts";

export interface WindowReading {
  elements: Element[];
  text: string;
  report: SiteReport;
}

/** A session's first window, or a pop-up. */
export class SiteWindow {
  readonly responses: SiteResponses;
  readonly closed: Promise<undefined>;
  private hasNewDocument = true;

  constructor(
    readonly driver: PageDriver,
    origins: readonly string[],
    originProxy?: OriginProxy,
  ) {
    this.responses = new SiteResponses(driver.tab, origins, originProxy);
    this.closed = new Promise((resolve) => {
      const { page, loan } = driver.tab;
      const onClose = (): void => resolve(undefined);
      page.once("close", onClose);
      loan?.onEnd(() => page.off("close", onClose));
    });
    driver.tab.session.on("Page.frameNavigated", () => {
      this.hasNewDocument = true;
    });
  }

  async read(): Promise<WindowReading> {
    const { driver } = this;
    let seen = await driver.observe();
    if (this.hasNewDocument) {
      this.hasNewDocument = false;
      // This fails when the document has been left, and the next is searched in its turn.
      const searching = exposeClosedRoots(driver.tab.session).catch(() => false);
      if (await driver.within("Reading the page", searching)) seen = await driver.observe();
    }
    const { elements, visible, report } = seen;
    return { elements, text: visible.text, report: siteReportSchema.parse(report) };
  }
}
