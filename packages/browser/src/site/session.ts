import { setTimeout as sleep } from "node:timers/promises";
import {
  aimsAt,
  type Check,
  checksText,
  EnvironmentError,
  type Forbidden,
  isForbiddenControl,
  isForbiddenDrop,
  PageError,
  type PageState,
  passes,
  type SignIn,
  type SiteAccess,
  type SiteRequest,
  webUrl,
  withoutForbidden,
} from "@tandem/core/environments";
import { type Action, type Element, isBrowserDialog, type Screen } from "@tandem/core/gui";
import type { Page, ViewportSize } from "playwright-core";
import { borrowTab } from "../borrowed/tab.ts";
import type { Chromium, Tab } from "../chromium.ts";
import { succeedsWithin } from "../deadline.ts";
import type { Refusal } from "../driver/actions.ts";
import { PageDriver } from "../driver/page-driver.ts";
import type { SiteReport } from "../driver/protocol.ts";
import { ElementIds } from "./element-ids.ts";
import { forgetSite } from "./forget-site.ts";
import { Front, type Reading } from "./front.ts";
import { Guards } from "./guards.ts";
import { OriginProxy } from "./origin-proxy.ts";
import { PageWatch } from "./page-watch.ts";
import { hidePasswords, hidePasswordsInUrl } from "./passwords.ts";
import { renewSignIn } from "./renewal.ts";
import { sendRequest } from "./request.ts";
import { filterRequests, objectionTo, type RequestRules, screenRequest } from "./request-filter.ts";
import { type SessionOptions, VIEWPORT } from "./session-options.ts";
import { canRenew, isSignedOut, SignInExpired } from "./sign-in.ts";
import type { SiteResponses } from "./site-answers.ts";
import { isErrorPage, type SiteWindow } from "./window.ts";
import { WriteHold } from "./write-hold.ts";

const SITE_SCRIPT = new URL("../page/site.ts", import.meta.url);
const WAIT_MS = 1_000;
const POLL_MS = 100;
const CLEAR_MS = 5_000;
/** A page that keeps writing is read as it is after this many answers. */
const MOST_REREADS = 5;
const NO_CREDENTIALS = "net::ERR_INVALID_AUTH_CREDENTIALS";
const TURNED_AWAY = "the site turned the new sign-in away";
const FORBIDDEN_CONTROL = "That control is forbidden";
/** A page can make up names without end. */
const MOST_BLOCKED_ORIGINS = 100;

/**
 * One visit to a site: a clean context with its sign-in, which reaches only its origins. After an
 * `EnvironmentError`, which names the cause, every call fails. Close it in any case.
 */
export class SiteSession {
  /** What pages have put into password fields themselves. No screen shows it. */
  readonly filledPasswords = new Set<string>();
  /** The sign-in that this session got in place of the stored one, for the lab to keep. */
  renewedSignIn?: SignIn;
  private ids = new ElementIds();
  private readonly viewport: ViewportSize;
  private readonly forbidden: Forbidden;
  private page: PageState = { url: "about:blank", text: "", elements: [] };
  private screen: Screen = {};
  private offLimits: Element[] = [];
  private hasActed = false;
  private start = "about:blank";
  private readonly typed = new Set<string>();
  private readonly watch: PageWatch;
  private readonly hold?: WriteHold;
  private readonly front: Front;
  private guards?: Guards;
  private stoppedBecause: Refusal;

  private constructor(
    private readonly driver: PageDriver,
    /** A borrowed page has neither. */
    private readonly own: { chromium: Chromium; originProxy: OriginProxy } | undefined,
    private readonly requests: Map<string, number>,
    private options: SessionOptions,
  ) {
    this.watch = new PageWatch(driver.tab);
    this.viewport = options.viewport ?? VIEWPORT;
    this.forbidden = options.forbidden ?? { controls: [], urls: [] };
    this.hold = options.writes && new WriteHold(options.writes, driver.timeouts);
    this.front = new Front(driver, {
      options,
      viewport: this.viewport,
      originProxy: own?.originProxy,
      hold: this.hold,
      objectionTo: (url) => objectionTo(url, options.site.origins, this.forbidden),
      confine: (popUp) => this.confineWindow(popUp),
      refuse: (refusal) => {
        this.stoppedBecause ??= refusal;
      },
    });
  }

  static async start(chromium: Chromium, options: SessionOptions): Promise<SiteSession> {
    const { site, viewport = VIEWPORT, deadlineMs, recording, readsText = true } = options;
    const script = recording ? new URL("../page/recorder.ts", import.meta.url) : SITE_SCRIPT;
    const requests = new Map<string, number>();
    const originProxy = await OriginProxy.open(site, (origin) => count(requests, origin));
    let driver: PageDriver | undefined;
    try {
      const context = {
        proxy: originProxy.proxy,
        storageState: site.signIn,
        httpCredentials: site.basicAuth,
        acceptDownloads: true,
      };
      const { controls = [], urls = [] } = options.forbidden ?? {};
      const alone = options.writes !== undefined || controls.length + urls.length > 0;
      driver = await PageDriver.open(chromium, {
        script,
        viewport,
        deadlineMs,
        context,
        alone,
        readsText,
      });
      const session = new SiteSession(driver, { chromium, originProxy }, requests, options);
      await driver.within("Preparing the page", session.confine());
      return session;
    } catch (error) {
      await driver?.close();
      originProxy.close();
      throw error;
    }
  }

  /** A visit on someone else's page, from where that stands. `close` gives it back. */
  static async borrow(page: Page, options: SessionOptions): Promise<SiteSession> {
    const { deadlineMs, readsText = true } = options;
    const { tab, viewport } = await borrowTab(page);
    try {
      const driver = await PageDriver.borrow(tab, {
        script: SITE_SCRIPT,
        viewport,
        deadlineMs,
        readsText,
      });
      const session = new SiteSession(driver, undefined, new Map(), { ...options, viewport });
      await driver.within("Preparing the page", session.confine());
      return session;
    } catch (error) {
      await tab.close();
      throw error;
    }
  }

  /** Of the last screen. */
  get url(): string {
    return this.page.url;
  }

  /** Of the window that the screen is of. */
  get tab(): Tab {
    return this.front.windows.current.driver.tab;
  }

  get hasDialog(): boolean {
    return this.front.dialogs.isOpen;
  }

  /** The origins that were asked for and not allowed. */
  get blocked(): { origin: string; requests: number }[] {
    return [...this.requests].map(([origin, requests]) => ({ origin, requests }));
  }

  get signInExpired(): boolean {
    return this.watch.failure instanceof SignInExpired;
  }

  /** Asks for a URL for what that does to the site, such as a reset. Fails unless it succeeds. */
  visit(url: string): Promise<void> {
    return this.guarded(async () => {
      const refusal = await this.front.acceptingDialogs(() => this.arriveSignedIn(url));
      // The browser gives up a navigation whose answer has no content.
      if (refusal === "net::ERR_ABORTED") return;
      const { status } = this.answers;
      if (status >= 400) throw new EnvironmentError(`${url} answered ${status}`);
      if (refusal) throw new EnvironmentError(`${url} could not be opened: ${refusal}`);
    });
  }

  /** Sends a request of the lab's own, which no page sees and no hold stops. Gives the answer's body. */
  request(request: SiteRequest): Promise<Uint8Array> {
    const send = (renewed?: SignIn): Promise<Uint8Array> => {
      const site = { ...this.site, ...(renewed && { signIn: renewed }) };
      const via = { context: this.driver.tab.page.context(), proxy: this.own?.originProxy, site };
      return sendRequest(via, request, renewed && TURNED_AWAY);
    };
    return this.guarded(() => this.signedIn(send));
  }

  /** Goes to where a task starts. `back` never goes behind it. */
  open(url: string): Promise<Screen> {
    return this.guarded(async () => {
      this.start = url;
      const refusal = await this.arriveSignedIn(url);
      if (refusal) throw new EnvironmentError(`The page could not be opened: ${refusal}`);
      const screen = await this.look();
      await this.driver.forgetHistory();
      return screen;
    });
  }

  /** Acts, and reads the next screen. A refusal is the agent's mistake: the session goes on. */
  step(action: Action): Promise<{ screen: Screen; refusal?: string }> {
    return this.guarded(async () => {
      // What the last action sent late is answered before the next one.
      if (await this.hold?.settle()) await this.look();
      const refused = this.hold?.refusal ?? (await this.act(action));
      const screen = await this.look();
      const refusal = this.hold?.refusal ?? refused ?? this.stoppedBecause;
      return refusal === undefined ? { screen } : { screen, refusal };
    });
  }

  read(): Promise<Screen> {
    return this.guarded(() => this.look());
  }

  /**
   * Has what the last action is still about to send reviewed. The page is read again only after a
   * write: the timer that is waited for may just take a message of success away.
   */
  settleWrites(): Promise<Screen> {
    return this.guarded(async () => {
      const { hold, guards, driver } = this;
      if (hold?.sinceActivity === undefined || !guards) return this.screen;
      if (await hold.settle()) await this.look();
      const since = hold.sinceActivity;
      const remaining = (): Promise<number> =>
        driver.within("Reading the page", guards.timersRemaining(since));
      const wait = (await this.front.dialogs.unlessOpen(remaining)) ?? 0;
      for (let waited = 0; waited <= wait; waited += POLL_MS) {
        await sleep(POLL_MS);
        if (await hold.settle()) await this.look();
      }
      return this.screen;
    });
  }

  /** Whether a check holds on the last screen. None does on a dialog's, whose page is not done yet. */
  passes(check: Check): boolean {
    if (checksText(check) && this.options.readsText === false)
      throw new Error("A check needs the page's text, and its session was told to read no text");
    return !isBrowserDialog(this.page.elements) && passes(check, this.page);
  }

  /** The viewport as a PNG file. */
  screenshot(): Promise<Uint8Array> {
    return this.guarded(() => this.front.picture());
  }

  /**
   * Leaves the page and forgets all but the HTTP cache, which is many times quicker than a new
   * session. False if that cannot be done, and then it must be closed.
   */
  async clear(): Promise<boolean> {
    if (this.watch.failure || this.watch.calls > 0 || this.hold || !this.front.isPlain)
      return false;
    const leaving = this.front.acceptingDialogs(() => this.driver.leave());
    if (!(await succeedsWithin(CLEAR_MS, leaving))) return false;
    this.own?.originProxy.disconnect();
    this.ids = new ElementIds();
    this.hasActed = false;
    for (const each of [this.typed, this.filledPasswords, this.requests]) each.clear();
    return succeedsWithin(CLEAR_MS, forgetSite(this.tab, this.site));
  }

  /** Gives a cleared session to another visit of the same site. False if its browser has gone. */
  reuse({ saveScreenshot, readsText = true }: SessionOptions): boolean {
    this.options = { ...this.options, saveScreenshot, readsText };
    this.driver.readsText = readsText;
    return !this.tab.page.isClosed();
  }

  async close(): Promise<void> {
    // The proxy goes first, so that nothing that is held or sent on leaving can reach the site.
    this.own?.originProxy.close();
    this.hold?.close();
    await this.driver.close();
  }

  private get site(): SiteAccess {
    const { site } = this.options;
    return { ...site, signIn: this.renewedSignIn ?? site.signIn };
  }

  private get answers(): SiteResponses {
    return this.front.windows.current.responses;
  }

  private get requestRules(): RequestRules {
    const { site, forbidden, hold } = this;
    const { windows } = this.front;
    return {
      origins: site.origins,
      forbidden,
      hold,
      isWindow: (frameId) => windows.all.some(({ driver }) => driver.tab.targetId === frameId),
      // Whether a borrowed page is signed in cannot be known.
      isSignedIn: site.signIn !== undefined || canRenew(site) || !this.own,
      onStopped: ({ origin, refusal }) => {
        if (origin !== undefined) count(this.requests, origin);
        this.stoppedBecause ??= refusal;
      },
    };
  }

  private async confine(): Promise<void> {
    const { tab, requestRules } = this;
    const { browser, loan } = tab;
    if (loan) {
      const guards = await this.createGuards(SITE_SCRIPT);
      await loan.intercept((request) => screenRequest(request, requestRules));
      loan.onEnd(() => guards.withdraw());
      // Playwright's routes do not see redirects.
      await this.confineWindow(tab);
    } else {
      await filterRequests(tab, requestRules);
      if (browser) await (await this.createGuards()).coverBrowser(browser);
    }
  }

  /** The session's hold covers each of its windows already. */
  private async confineWindow(tab: Tab): Promise<void> {
    await filterRequests(tab, { ...this.requestRules, hold: undefined });
    if (tab.loan) await this.guards?.coverPage(tab.session);
  }

  private async createGuards(runtime?: URL): Promise<Guards> {
    const { hold, forbidden } = this;
    // A person who records is trusted with every control.
    const controls = this.options.recording ? [] : forbidden.controls;
    const onForbidden = (what: string): void => {
      this.stoppedBecause ??= `That ${what} is forbidden`;
    };
    this.guards = await Guards.create({ ...forbidden, controls }, hold, onForbidden, runtime);
    return this.guards;
  }

  private guarded<T>(work: () => Promise<T>): Promise<T> {
    this.stoppedBecause = undefined;
    if (this.own) this.own.originProxy.lastFailure = undefined;
    const { hold } = this;
    return this.watch.guard(hold ? () => hold.reviewDuring(work) : work);
  }

  private async act(action: Action): Promise<Refusal> {
    if (action.type === "wait") await sleep(WAIT_MS);
    if (action.type === "wait" || action.type === "finish") return undefined;
    this.hasActed = true;
    this.hold?.follow(action);
    this.answers.followAction();
    if (action.type === "type") this.typed.add(action.text.trimEnd());
    if (
      aimsAt(action, this.offLimits) ||
      isForbiddenDrop(this.forbidden, action, this.page.elements)
    )
      return FORBIDDEN_CONTROL;
    return this.front.act(action, (window) => this.actIn(window, action));
  }

  private async actIn(window: SiteWindow, action: Action): Promise<Refusal> {
    if (action.type === "back") return this.front.back(window);
    if (action.type === "navigate")
      return this.goTo(webUrl(action.text, this.url)?.href ?? action.text);
    const inPage = this.ids.actionInPage(action);
    if (!inPage) return "The element is not on this page";
    return this.front.actInPage(inPage, window);
  }

  private async goTo(url: string): Promise<Refusal> {
    const objection = objectionTo(url, this.site.origins, this.forbidden);
    if (objection) return objection;
    this.answers.status = 0;
    const error = await this.front.navigate(url);
    return (
      error &&
      (this.stoppedBecause ??
        this.own?.originProxy.lastFailure ??
        this.bareError() ??
        explained(error))
    );
  }

  private bareError(): string | undefined {
    const { status } = this.answers;
    return status >= 400 ? `The site answered ${status}` : undefined;
  }

  private arriveSignedIn(url: string): Promise<Refusal> {
    return this.signedIn((renewed) => this.arriveAt(url, renewed));
  }

  /** Signs in anew, if the site says how, when it has no sign-in or turns the stored one away. */
  private async signedIn<T>(attempt: (renewed?: SignIn) => Promise<T>): Promise<T> {
    const { own } = this;
    if (!own || !canRenew(this.site) || this.renewedSignIn) return attempt();
    try {
      if (this.site.signIn) return await attempt();
    } catch (error) {
      if (!(error instanceof SignInExpired)) throw error;
    }
    const signIn = await renewSignIn(this.site, (options) =>
      SiteSession.start(own.chromium, options),
    );
    await this.driver.within("Signing in", this.tab.page.context().setStorageState(signIn));
    const result = await attempt(signIn);
    this.renewedSignIn = signIn;
    return result;
  }

  /** Goes to a URL that should take the sign-in. Throws `SignInExpired` if it does not. */
  private async arriveAt(url: string, renewed?: SignIn): Promise<Refusal> {
    const site = { ...this.site, ...(renewed && { signIn: renewed }) };
    const refusal = await this.goTo(url);
    if (this.answers.isChallenge || refusal === NO_CREDENTIALS)
      throw new EnvironmentError(
        `The site "${site.name}" ${site.basicAuth ? "refused its" : "needs the setting"} basicAuth.`,
      );
    const report = refusal ? undefined : (await this.observe()).report;
    if (isSignedOut(site, { ...report, status: this.answers.status }, { url, justNow: true }))
      throw new SignInExpired(site, renewed && TURNED_AWAY);
    return refusal;
  }

  private async observe(): Promise<Reading> {
    let seen = await this.front.read();
    for (let read = 0; read < MOST_REREADS && (await this.hold?.settle()); read++)
      seen = await this.front.read();
    if (!seen.report) return seen;
    this.watch.notePageRead();
    if (!(this.options.showsServerErrors && this.hasActed))
      this.answers.throwIfSiteFailed(seen.elements);
    const isTyped = (value: string): boolean => this.typed.has(value);
    for (const { role, value } of seen.elements)
      if (role === "password" && value && !isTyped(value)) this.filledPasswords.add(value);
    return { ...seen, elements: hidePasswords(seen.elements, isTyped) };
  }

  private async look(): Promise<Screen> {
    const { saveScreenshot } = this.options;
    const { report, ...seen } = await this.observe();
    if (report) await this.requireUsable(report);

    const found = report ? this.ids.published(report.loadedFrom, seen.elements) : seen.elements;
    const downloads = await this.front.downloads.settle();
    const url = report?.url ?? this.tab.page.url();
    this.page = { url, text: seen.text, elements: found, downloads: this.front.downloads.files };
    this.offLimits = found.filter((element) => isForbiddenControl(this.forbidden, element));
    const elements = [
      ...found.map((element) => withoutForbidden(this.forbidden, element)),
      ...this.front.notices,
    ];
    const picture = saveScreenshot && { image: await saveScreenshot(await this.front.picture()) };
    this.screen = {
      url: hidePasswordsInUrl(url, this.filledPasswords),
      title: report?.title,
      ...this.viewport,
      ...picture,
      elements,
      ...(downloads.length > 0 && { downloads }),
    };
    return this.screen;
  }

  private async requireUsable(report: SiteReport): Promise<void> {
    const { status } = this.answers;
    if (isSignedOut(this.site, { ...report, status }, { url: this.start, justNow: false })) {
      // An agent can find its own way there, so the start page has the last word.
      await this.front.acceptingDialogs(() => this.arriveAt(this.start));
      throw new PageError("The page asks for a sign-in, though the stored one still works");
    }
    if (isErrorPage(report)) {
      const lastFailure = this.own?.originProxy.lastFailure;
      if (lastFailure) throw new EnvironmentError(`The page could not be loaded: ${lastFailure}`);
      throw new PageError(`The page could not be loaded. ${this.bareError() ?? ""}`.trim());
    }
  }
}

function explained(errorText: string): string {
  return errorText.startsWith("net::ERR_CERT_")
    ? `${errorText}. If the site has a certificate of its own, give that in its settings.`
    : errorText;
}

function count(requests: Map<string, number>, origin: string): void {
  if (requests.has(origin) || requests.size < MOST_BLOCKED_ORIGINS)
    requests.set(origin, (requests.get(origin) ?? 0) + 1);
}
