import { setTimeout as sleep } from "node:timers/promises";
import {
  aimsAt,
  type Check,
  EnvironmentError,
  type Forbidden,
  isForbiddenControl,
  isForbiddenDrop,
  PageError,
  type PageState,
  passes,
  type SiteAccess,
  webUrl,
  withoutForbidden,
} from "@tandem/core/environments";
import type { Action, Element, Screen } from "@tandem/core/gui";
import type { ViewportSize } from "playwright-core";
import type { Chromium, Tab } from "../chromium.ts";
import type { Refusal } from "../driver/actions.ts";
import { PageDriver } from "../driver/page-driver.ts";
import { type SiteReport, siteReportSchema } from "../driver/protocol.ts";
import { ElementIds } from "./element-ids.ts";
import { Guards } from "./guards.ts";
import { OriginProxy } from "./origin-proxy.ts";
import { DOWNLOAD, PageWatch } from "./page-watch.ts";
import { hidePasswords, hidePasswordsInUrl } from "./passwords.ts";
import { filterRequests, objectionTo } from "./request-filter.ts";
import { isSignedOut, SignInExpired } from "./sign-in.ts";
import { SiteResponses } from "./site-answers.ts";
import { holdConfirm, WriteHold, type WritePolicy } from "./write-hold.ts";

export const VIEWPORT = { width: 1280, height: 720 };
const WAIT_MS = 1_000;
const POLL_MS = 100;
/** A page that keeps writing is read as it is after this many answers. */
const MOST_REREADS = 5;
const FORBIDDEN_CONTROL = "That control is forbidden";
/** A page can make up names without end. */
const MOST_BLOCKED_ORIGINS = 100;

export interface SessionOptions {
  site: SiteAccess;
  /** By default 1280 by 720. */
  viewport?: ViewportSize;
  forbidden?: Forbidden;
  /** Without it, nothing is held. */
  writes?: WritePolicy;
  /** Stores a PNG file and returns its name for `Screen.image`. Without it, none is taken. */
  saveScreenshot?: (image: Uint8Array) => Promise<string>;
  /** How long one call to the page may take. */
  deadlineMs?: number;
  /** A person or their script acts, and the page reports what they do. */
  recording?: boolean;
}

/**
 * One visit to a site: a clean context with its sign-in, which reaches only its origins. After an
 * `EnvironmentError`, which names the cause, every call fails. Close it in any case.
 */
export class SiteSession {
  /** What pages have put into password fields themselves. No screen shows it. */
  readonly filledPasswords = new Set<string>();
  private readonly ids = new ElementIds();
  private readonly viewport: ViewportSize;
  private readonly forbidden: Forbidden;
  private page: PageState = { url: "about:blank", text: "", elements: [] };
  private screen: Screen = {};
  private offLimits: Element[] = [];
  private start = "about:blank";
  private readonly typed = new Set<string>();
  private readonly watch: PageWatch;
  private readonly hold?: WriteHold;
  private readonly answers: SiteResponses;
  private guards?: Guards;
  private stoppedBecause: Refusal;

  private constructor(
    private readonly driver: PageDriver,
    private readonly gate: OriginProxy,
    private readonly requests: Map<string, number>,
    private readonly options: SessionOptions,
  ) {
    this.watch = new PageWatch(driver.tab);
    this.answers = new SiteResponses(driver.tab, options.site.origins, gate);
    this.viewport = options.viewport ?? VIEWPORT;
    this.forbidden = options.forbidden ?? { controls: [], urls: [] };
    this.hold = options.writes && new WriteHold(options.writes, driver.timeouts);
  }

  static async start(chromium: Chromium, options: SessionOptions): Promise<SiteSession> {
    const { site, viewport = VIEWPORT, deadlineMs, recording } = options;
    const script = new URL(`../page/${recording ? "recorder" : "site"}.ts`, import.meta.url);
    const requests = new Map<string, number>();
    const gate = await OriginProxy.open(site.origins, (origin) => count(requests, origin));
    let driver: PageDriver | undefined;
    try {
      const context = { proxy: gate.proxy, storageState: site.signIn };
      const { controls = [], urls = [] } = options.forbidden ?? {};
      const alone = options.writes !== undefined || controls.length + urls.length > 0;
      driver = await PageDriver.open(chromium, { script, viewport, deadlineMs, context, alone });
      const session = new SiteSession(driver, gate, requests, options);
      await driver.within("Preparing the page", session.confine());
      return session;
    } catch (error) {
      await driver?.close();
      gate.close();
      throw error;
    }
  }

  /** Of the last screen. */
  get url(): string {
    return this.page.url;
  }

  get tab(): Tab {
    return this.driver.tab;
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
      const refusal = await this.arriveAt(url);
      // The browser gives up a navigation whose answer has no content.
      if (refusal === "net::ERR_ABORTED") return;
      const { status } = this.answers;
      if (status >= 400) throw new EnvironmentError(`${url} answered ${status}`);
      if (refusal) throw new EnvironmentError(`${url} could not be opened: ${refusal}`);
    });
  }

  /** Goes to where a task starts. `back` never goes behind it. */
  open(url: string): Promise<Screen> {
    return this.guarded(async () => {
      this.start = url;
      const refusal = await this.arriveAt(url);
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
      const remaining = guards.timersRemaining(hold.sinceActivity);
      const wait = await driver.within("Reading the page", remaining);
      for (let waited = 0; waited <= wait; waited += POLL_MS) {
        await sleep(POLL_MS);
        if (await hold.settle()) await this.look();
      }
      return this.screen;
    });
  }

  /** Whether a check holds on the last screen. */
  passes(check: Check): boolean {
    return passes(check, this.page);
  }

  /** The viewport as a PNG file. */
  screenshot(): Promise<Uint8Array> {
    return this.guarded(() => this.driver.screenshot());
  }

  async close(): Promise<void> {
    // The proxy goes first, so that nothing that is held or sent on leaving can reach the site.
    this.gate.close();
    this.hold?.close();
    await this.driver.close();
  }

  private async confine(): Promise<void> {
    const { tab, hold, forbidden, driver } = this;
    if (hold) driver.answerDialog = (dialog) => holdConfirm(hold, dialog);
    const { origins, signIn } = this.options.site;
    const rules = { origins, forbidden, hold, isSignedIn: signIn !== undefined };
    await filterRequests(tab, rules, ({ origin, refusal }) => {
      if (origin !== undefined) count(this.requests, origin);
      this.stoppedBecause ??= refusal;
    });
    if (!tab.browser) return;
    // A person who records is trusted with every control.
    const controls = this.options.recording ? [] : forbidden.controls;
    this.guards = await Guards.install(tab.browser, { ...forbidden, controls }, hold, (what) => {
      this.stoppedBecause ??= `That ${what} is forbidden`;
    });
  }

  private guarded<T>(work: () => Promise<T>): Promise<T> {
    this.stoppedBecause = undefined;
    this.gate.lastFailure = undefined;
    const { hold } = this;
    return this.watch.guard(hold ? () => hold.reviewDuring(work) : work);
  }

  private async act(action: Action): Promise<Refusal> {
    if (action.type === "wait") await sleep(WAIT_MS);
    if (action.type === "wait" || action.type === "finish") return undefined;
    this.hold?.follow(action);
    this.answers.followAction();
    if (action.type === "back") return this.driver.back();
    if (action.type === "navigate")
      return this.goTo(webUrl(action.text, this.url)?.href ?? action.text);
    if (action.type === "type") this.typed.add(action.text.trimEnd());
    if (
      aimsAt(action, this.offLimits) ||
      isForbiddenDrop(this.forbidden, action, this.page.elements)
    )
      return FORBIDDEN_CONTROL;
    const inPage = this.ids.actionInPage(action);
    if (!inPage) return "The element is not on this page";
    return this.driver.act(inPage);
  }

  private async goTo(url: string): Promise<Refusal> {
    const objection = objectionTo(url, this.options.site.origins, this.forbidden);
    if (objection) return objection;
    this.answers.status = 0;
    const { isDownload, errorText } = await this.driver.navigate(url);
    if (isDownload) throw new PageError(DOWNLOAD);
    return (
      errorText && (this.stoppedBecause ?? this.gate.lastFailure ?? this.bareError() ?? errorText)
    );
  }

  private bareError(): string | undefined {
    const { status } = this.answers;
    return status >= 400 ? `The site answered ${status}` : undefined;
  }

  /** Goes to a URL that should take the stored sign-in. Throws `SignInExpired` if it does not. */
  private async arriveAt(url: string): Promise<Refusal> {
    const { site } = this.options;
    const refusal = await this.goTo(url);
    const report = refusal ? undefined : (await this.observe()).report;
    if (isSignedOut(site, { ...report, status: this.answers.status }, { url, justNow: true }))
      throw new SignInExpired(site.name);
    return refusal;
  }

  private async observe(): Promise<{ elements: Element[]; report: SiteReport; text: string }> {
    let seen = await this.driver.observe();
    if (await this.watch.outlastDialogs()) seen = await this.driver.observe();
    for (let read = 0; read < MOST_REREADS && (await this.hold?.settle()); read++)
      seen = await this.driver.observe();
    this.answers.throwIfSiteFailed(seen.elements);
    const report = siteReportSchema.parse(seen.report);
    if (report.download) throw new PageError(DOWNLOAD);
    const isTyped = (value: string): boolean => this.typed.has(value);
    for (const { role, value } of seen.elements)
      if (role === "password" && value && !isTyped(value)) this.filledPasswords.add(value);
    const elements = hidePasswords(seen.elements, isTyped);
    return { elements, report, text: seen.visible.text };
  }

  private async look(): Promise<Screen> {
    const { site, saveScreenshot } = this.options;
    const { report, ...seen } = await this.observe();
    const { status } = this.answers;
    if (isSignedOut(site, { ...report, status }, { url: this.start, justNow: false })) {
      // An agent can find its own way there, so the start page has the last word.
      await this.arriveAt(this.start);
      throw new PageError("The page asks for a sign-in, though the stored one still works");
    }
    if (report.url.startsWith("chrome-error:")) {
      const { lastFailure } = this.gate;
      if (lastFailure) throw new EnvironmentError(`The page could not be loaded: ${lastFailure}`);
      throw new PageError(`The page could not be loaded. ${this.bareError() ?? ""}`.trim());
    }

    const found = this.ids.published(report.loadedFrom, seen.elements);
    this.page = { url: report.url, text: seen.text, elements: found };
    this.offLimits = found.filter((element) => isForbiddenControl(this.forbidden, element));
    const elements = found.map((element) => withoutForbidden(this.forbidden, element));
    const picture = saveScreenshot && {
      image: await saveScreenshot(await this.driver.screenshot()),
    };
    const url = hidePasswordsInUrl(report.url, this.filledPasswords);
    this.screen = { url, title: report.title, ...this.viewport, ...picture, elements };
    return this.screen;
  }
}

function count(requests: Map<string, number>, origin: string): void {
  if (requests.has(origin) || requests.size < MOST_BLOCKED_ORIGINS)
    requests.set(origin, (requests.get(origin) ?? 0) + 1);
}
