import { setTimeout as sleep } from "node:timers/promises";
import {
  type Check,
  checksText,
  EnvironmentError,
  PageError,
  passes,
  type SignIn,
  type SiteAccess,
  type SiteRequest,
  type VetoedWrites,
  webUrl,
} from "@tandem/core/environments";
import { type Action, isBrowserDialog, type Screen } from "@tandem/core/gui";
import type { Page } from "playwright-core";
import type { Chromium, Tab } from "../chromium.ts";
import type { Refusal } from "../driver/actions.ts";
import type { PageDriver } from "../driver/page-driver.ts";
import type { SiteReport } from "../driver/protocol.ts";
import { Confinement } from "./confinement.ts";
import { Front, type Reading } from "./front.ts";
import { PageWatch } from "./page-watch.ts";
import { renewSignIn } from "./renewal.ts";
import { sendRequest } from "./request.ts";
import { Screens } from "./screens.ts";
import type { SessionOptions } from "./session-options.ts";
import { borrowPage, openPage, type SessionPage } from "./session-page.ts";
import { canRenew, isSignedOut, SignInExpired } from "./sign-in.ts";
import type { SiteResponses } from "./site-answers.ts";
import type { SiteWindow } from "./window.ts";
import type { WriteHold } from "./write-hold.ts";

const WAIT_MS = 1_000;
const POLL_MS = 100;
/** A page that keeps writing is read as it is after this many answers. */
const MOST_REREADS = 5;
const NO_CREDENTIALS = "net::ERR_INVALID_AUTH_CREDENTIALS";
const TURNED_AWAY = "the site turned the new sign-in away";
const FORBIDDEN_CONTROL = "That control is forbidden";

/** How going to a URL ended. Unless it was refused, the page has been read. */
interface Arrival {
  refusal?: string;
  seen?: Reading;
}

/**
 * One visit to a site: a clean context with its sign-in, which reaches only its origins. After an
 * `EnvironmentError`, which names the cause, every call fails. Close it in any case.
 */
export class SiteSession {
  /** The sign-in that this session got in place of the stored one, for the lab to keep. */
  renewedSignIn?: SignIn;
  protected screens: Screens;
  protected readonly driver: PageDriver;
  protected readonly watch: PageWatch;
  protected readonly confinement: Confinement;
  protected readonly front: Front;
  private readonly hold?: WriteHold;
  private start = "about:blank";

  protected constructor(
    protected readonly page: SessionPage,
    private readonly options: SessionOptions,
  ) {
    const { driver, viewport, own } = page;
    this.driver = driver;
    this.watch = new PageWatch(driver.tab);
    const confinement = new Confinement(page, options, (frameId) =>
      this.front.windows.all.some((window) => window.driver.tab.targetId === frameId),
    );
    this.confinement = confinement;
    this.hold = confinement.hold;
    this.front = new Front(driver, {
      options,
      viewport,
      originProxy: own?.originProxy,
      confinement,
    });
    this.screens = new Screens(this.front, confinement.forbidden, options);
  }

  static async start(chromium: Chromium, options: SessionOptions): Promise<SiteSession> {
    return new SiteSession(await openPage(chromium, options), options).confined();
  }

  /** A visit on someone else's page, from where that stands. `close` gives it back. */
  static async borrow(page: Page, options: SessionOptions): Promise<SiteSession> {
    return new SiteSession(await borrowPage(page, options), options).confined();
  }

  /** Of the last screen. */
  get url(): string {
    return this.screens.page.url;
  }

  /** What pages have put into password fields themselves. No screen shows it. */
  get filledPasswords(): ReadonlySet<string> {
    return this.screens.filledPasswords;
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
    return this.page.blocked.all;
  }

  /** Once a write has been vetoed, no action is carried out and no write is sent. */
  get vetoed(): VetoedWrites | undefined {
    return this.hold?.vetoed;
  }

  get signInExpired(): boolean {
    return this.watch.failure instanceof SignInExpired;
  }

  /** Asks for a URL for what that does to the site, such as a reset. Fails unless it succeeds. */
  visit(url: string): Promise<void> {
    return this.guarded(async () => {
      const { refusal } = await this.front.acceptingDialogs(() => this.arriveSignedIn(url));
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
      const via = {
        context: this.driver.tab.page.context(),
        proxy: this.page.own?.originProxy,
        site,
      };
      return sendRequest(via, request, renewed && TURNED_AWAY);
    };
    // It needs no page, so it can tell what a broken one left behind.
    if (this.watch.failure instanceof PageError) return send();
    return this.guarded(() => this.signedIn(send));
  }

  /** Waits until the site has answered the writes sent so far, also after `close`. False if it has not. */
  async awaitAnswers(): Promise<boolean> {
    return this.page.own?.originProxy.writes.awaitAnswers() ?? true;
  }

  /** Goes to where a task starts. `back` never goes behind it. */
  open(url: string): Promise<Screen> {
    return this.guarded(async () => {
      this.start = url;
      const { refusal, seen } = await this.arriveSignedIn(url);
      if (refusal) throw new EnvironmentError(`The page could not be opened: ${refusal}`);
      const [screen] = await Promise.all([this.look(seen), this.driver.forgetHistory()]);
      return screen;
    });
  }

  /** Acts, and reads the next screen. A refusal is the agent's mistake: the session goes on. */
  step(action: Action): Promise<{ screen: Screen; refusal?: string }> {
    return this.guarded(async () => {
      // What the last action sent late is answered before the next one.
      if (await this.hold?.settle()) await this.look();
      // A late write is put down to the latest action. So that a veto stops all of its own action's
      // writes and no other's, the page's timers run out on both sides of that action.
      const standsApart = !isIdle(action) && this.hold?.isVetoed(action);
      if (standsApart) await this.awaitLateWrites();
      const refused = this.hold?.refusal ?? (await this.act(action));
      const seen = await this.look();
      const screen = standsApart ? await this.awaitLateWrites() : seen;
      const refusal = this.hold?.refusal ?? refused ?? this.confinement.refusal;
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
    return this.guarded(() => this.awaitLateWrites());
  }

  /** Whether a check holds on the last screen. None does on a dialog's, whose page is not done yet. */
  passes(check: Check): boolean {
    if (checksText(check) && !this.driver.readsText)
      throw new Error("A check needs the page's text, and its session was told to read no text");
    const { page } = this.screens;
    return !isBrowserDialog(page.elements) && passes(check, page);
  }

  /** The viewport as a PNG file. */
  screenshot(): Promise<Uint8Array> {
    return this.guarded(() => this.front.picture());
  }

  async close(): Promise<void> {
    // The proxy goes first, so that nothing that is held or sent on leaving can reach the site.
    this.page.own?.originProxy.close();
    this.hold?.close();
    await this.driver.close();
  }

  protected async confined(): Promise<this> {
    try {
      await this.driver.within("Preparing the page", this.confinement.coverFirstWindow());
      return this;
    } catch (error) {
      await this.close();
      throw error;
    }
  }

  protected get site(): SiteAccess {
    const { site } = this.options;
    return { ...site, signIn: this.renewedSignIn ?? site.signIn };
  }

  private get answers(): SiteResponses {
    return this.front.windows.current.responses;
  }

  private guarded<T>(work: () => Promise<T>): Promise<T> {
    this.confinement.refusal = undefined;
    if (this.page.own) this.page.own.originProxy.lastFailure = undefined;
    const { hold } = this;
    return this.watch.guard(hold ? () => hold.reviewDuring(work) : work);
  }

  private async awaitLateWrites(): Promise<Screen> {
    const { hold, driver } = this;
    const { guards } = this.confinement;
    if (hold?.sinceActivity === undefined || !guards) return this.screens.last;
    if (await hold.settle()) await this.look();
    const since = hold.sinceActivity;
    const remaining = (): Promise<number> =>
      driver.within("Reading the page", guards.timersRemaining(since));
    const wait = (await this.front.dialogs.unlessOpen(remaining)) ?? 0;
    for (let waited = 0; waited <= wait && !hold.vetoed; waited += POLL_MS) {
      await sleep(POLL_MS);
      if (await hold.settle()) await this.look();
    }
    return this.screens.last;
  }

  private async act(action: Action): Promise<Refusal> {
    if (action.type === "wait") await sleep(WAIT_MS);
    if (isIdle(action)) return undefined;
    this.screens.follow(action);
    this.hold?.follow(action);
    this.answers.followAction();
    if (this.screens.forbids(action)) return FORBIDDEN_CONTROL;
    return this.front.act(action, (window) => this.actIn(window, action));
  }

  private async actIn(window: SiteWindow, action: Action): Promise<Refusal> {
    if (action.type === "back") return this.front.back(window);
    if (action.type === "navigate")
      return this.goTo(webUrl(action.text, this.url)?.href ?? action.text);
    const inPage = this.screens.ids.actionInPage(action);
    if (!inPage) return "The element is not on this page";
    return this.front.actInPage(inPage, window);
  }

  private async goTo(url: string): Promise<Refusal> {
    const objection = this.confinement.objectionTo(url);
    if (objection) return objection;
    this.answers.status = 0;
    const error = await this.front.navigate(url);
    return (
      error &&
      (this.confinement.refusal ??
        this.page.own?.originProxy.lastFailure ??
        this.bareError() ??
        explained(error))
    );
  }

  private bareError(): string | undefined {
    const { status } = this.answers;
    return status >= 400 ? `The site answered ${status}` : undefined;
  }

  private arriveSignedIn(url: string): Promise<Arrival> {
    return this.signedIn((renewed) => this.arriveAt(url, renewed));
  }

  /** Signs in anew, if the site says how, when it has no sign-in or turns the stored one away. */
  private async signedIn<T>(attempt: (renewed?: SignIn) => Promise<T>): Promise<T> {
    const { own } = this.page;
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
  private async arriveAt(url: string, renewed?: SignIn): Promise<Arrival> {
    const site = { ...this.site, ...(renewed && { signIn: renewed }) };
    const refusal = await this.goTo(url);
    if (this.answers.isChallenge || refusal === NO_CREDENTIALS)
      throw new EnvironmentError(
        `The site "${site.name}" ${site.basicAuth ? "refused its" : "needs the setting"} basicAuth.`,
      );
    const seen = refusal ? undefined : await this.observe();
    const mayRenew = canRenew(site) && !(renewed ?? this.renewedSignIn);
    const opened = { url, justNow: true, mayRenew };
    if (isSignedOut(site, { ...seen?.report, status: this.answers.status }, opened))
      throw new SignInExpired(site, renewed && TURNED_AWAY);
    return { refusal, seen };
  }

  private async observe(): Promise<Reading> {
    let seen = await this.front.read();
    for (let read = 0; read < MOST_REREADS && (await this.hold?.settle()); read++)
      seen = await this.front.read();
    if (!seen.report) return seen;
    this.watch.notePageRead();
    if (!(this.options.showsServerErrors && this.screens.hasActed))
      this.answers.throwIfSiteFailed(seen.elements);
    return { ...seen, elements: this.screens.withoutPasswords(seen.elements) };
  }

  private async look(reading?: Reading): Promise<Screen> {
    const seen = reading ?? (await this.observe());
    if (seen.report) await this.requireUsable(seen.report);
    return this.screens.show(seen);
  }

  private async requireUsable(report: SiteReport): Promise<void> {
    const { status } = this.answers;
    if (isSignedOut(this.site, { ...report, status }, { url: this.start, justNow: false })) {
      // An agent can find its own way there, so the start page has the last word.
      await this.front.acceptingDialogs(() => this.arriveAt(this.start));
      throw new PageError("The page asks for a sign-in, though the stored one still works");
    }
    if (report.isErrorPage) {
      const lastFailure = this.page.own?.originProxy.lastFailure;
      if (lastFailure) throw new EnvironmentError(`The page could not be loaded: ${lastFailure}`);
      throw new PageError(`The page could not be loaded. ${this.bareError() ?? ""}`.trim());
    }
  }
}

/** It does nothing to the page. */
function isIdle({ type }: Action): boolean {
  return type === "wait" || type === "finish";
}

function explained(errorText: string): string {
  return errorText.startsWith("net::ERR_CERT_")
    ? `${errorText}. If the site has a certificate of its own, give that in its settings.`
    : errorText;
}
