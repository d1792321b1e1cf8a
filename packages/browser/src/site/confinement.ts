import type { Forbidden } from "@tandem/core/environments";
import type { Tab } from "../chromium.ts";
import type { Refusal } from "../driver/actions.ts";
import { Guards } from "./guards.ts";
import { filterRequests, objectionTo, type RequestRules, screenRequest } from "./request-filter.ts";
import type { SessionOptions } from "./session-options.ts";
import { type SessionPage, SITE_SCRIPT } from "./session-page.ts";
import { canRenew } from "./sign-in.ts";
import { WriteHold } from "./write-hold.ts";

/** Keeps a session's pages to the site, away from what is forbidden, and holds their writes. */
export class Confinement {
  readonly forbidden: Forbidden;
  readonly hold?: WriteHold;
  guards?: Guards;
  /** Why the last action had no effect. */
  refusal: Refusal;
  private readonly rules: RequestRules;

  constructor(
    private readonly page: SessionPage,
    private readonly options: SessionOptions,
    isWindow: RequestRules["isWindow"],
  ) {
    const { site, forbidden = { controls: [], urls: [] }, writes } = options;
    this.forbidden = forbidden;
    this.hold = writes && new WriteHold(writes, page.driver.timeouts);
    this.rules = {
      origins: site.origins,
      forbidden,
      hold: this.hold,
      isWindow,
      // Whether a borrowed page is signed in cannot be known.
      isSignedIn: site.signIn !== undefined || canRenew(site) || !page.own,
      onStopped: ({ origin, refusal }) => {
        if (origin !== undefined) page.blocked.add(origin);
        this.refuse(refusal);
      },
    };
  }

  /** Why the browser may not go to a URL. Nothing if it may. */
  objectionTo(url: string): string | undefined {
    return objectionTo(url, this.rules.origins, this.forbidden);
  }

  /** The first reason stands. */
  refuse(refusal: Refusal): void {
    this.refusal ??= refusal;
  }

  async coverFirstWindow(): Promise<void> {
    const { tab } = this.page.driver;
    const { browser, loan } = tab;
    if (loan) {
      const guards = await this.createGuards(SITE_SCRIPT);
      await loan.intercept((request) => screenRequest(request, this.rules));
      loan.onEnd(() => guards.withdraw());
      // Playwright's routes do not see redirects.
      await this.coverWindow(tab);
    } else {
      await filterRequests(tab, this.rules);
      if (browser) await (await this.createGuards()).coverBrowser(browser);
    }
  }

  /** The session's hold covers each of its windows already. */
  async coverWindow(tab: Tab): Promise<void> {
    await filterRequests(tab, { ...this.rules, hold: undefined });
    if (tab.loan) await this.guards?.coverPage(tab.session);
  }

  private async createGuards(runtime?: URL): Promise<Guards> {
    const { hold, forbidden } = this;
    // A person who records is trusted with every control.
    const controls = this.options.recording ? [] : forbidden.controls;
    const onForbidden = (what: string): void => this.refuse(`That ${what} is forbidden`);
    this.guards = await Guards.create({ ...forbidden, controls }, hold, onForbidden, runtime);
    return this.guards;
  }
}
