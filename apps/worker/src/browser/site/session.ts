import { setTimeout as sleep } from "node:timers/promises";
import { EnvironmentError, PageError } from "@tandem/core/agent";
import type { Action, Element, Screen } from "@tandem/core/gui";
import {
  aimsAt,
  type Check,
  type Forbidden,
  isForbiddenControl,
  type PageState,
  passes,
  type SiteAccess,
  webUrl,
} from "@tandem/core/sites";
import type { ViewportSize } from "playwright-core";
import type { Chromium, Tab } from "../chromium.ts";
import { Overdue } from "../deadline.ts";
import type { Refusal } from "../driver/actions.ts";
import { PageDriver } from "../driver/page-driver.ts";
import type { PageEntry } from "../driver/page-script.ts";
import { siteReportSchema } from "../driver/protocol.ts";
import { objectionTo, screenRequests } from "./checkpoint.ts";
import { ElementIds } from "./element-ids.ts";
import { Gate } from "./gate.ts";
import { isSignedOut, SignInExpired } from "./sign-in.ts";

export const VIEWPORT = { width: 1280, height: 720 };
const WAIT_MS = 1_000;
/** Between one action and the next. */
const MOST_DIALOGS = 20;
/** A page can make up names without end. */
const MOST_BLOCKED_ORIGINS = 100;
const DOWNLOAD = "The page started a download";

export interface SessionOptions {
  site: SiteAccess;
  /** By default 1280 by 720. */
  viewport?: ViewportSize;
  forbidden?: Forbidden;
  /** Stores a PNG file and returns its name for `Screen.image`. Without it, none is taken. */
  saveScreenshot?: (image: Uint8Array) => Promise<string>;
  /** How long one call to the page may take. */
  deadlineMs?: number;
  /** The code in the page, where it is not an agent's. */
  entry?: PageEntry;
}

/**
 * One visit to a site: a clean context with its sign-in, which reaches only its origins. After an
 * `EnvironmentError`, which names the cause, every call fails. Close it in any case.
 */
export class SiteSession {
  private readonly ids = new ElementIds();
  private readonly viewport: ViewportSize;
  private readonly forbidden: Forbidden;
  private page: PageState = { url: "about:blank", text: "", elements: [] };
  private offLimits: Element[] = [];
  private opened = { url: "about:blank", justNow: false };
  private stoppedBecause: Refusal;
  private dialogs = 0;
  private failure?: EnvironmentError;
  private interrupt?: (failure: EnvironmentError) => void;

  private constructor(
    private readonly driver: PageDriver,
    private readonly gate: Gate,
    private readonly requests: Map<string, number>,
    private readonly options: SessionOptions,
  ) {
    this.viewport = options.viewport ?? VIEWPORT;
    this.forbidden = options.forbidden ?? { controls: [], urls: [] };
  }

  static async start(chromium: Chromium, options: SessionOptions): Promise<SiteSession> {
    const { site, viewport = VIEWPORT, deadlineMs, entry = "site" } = options;
    const requests = new Map<string, number>();
    const gate = await Gate.open(site.origins, (origin) => count(requests, origin));
    let driver: PageDriver | undefined;
    try {
      const context = { proxy: gate.proxy, storageState: site.signIn };
      driver = await PageDriver.open(chromium, { entry, viewport, deadlineMs, context });
      const session = new SiteSession(driver, gate, requests, options);
      await driver.within("Preparing the page", session.watch());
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
    return this.failure instanceof SignInExpired;
  }

  /** Asks for a URL for what that does to the site, such as a reset. Fails unless it succeeds. */
  visit(url: string): Promise<void> {
    return this.guarded(async () => {
      const refusal = await this.goTo(url);
      // The browser gives up a navigation whose answer has no content.
      if (refusal === "net::ERR_ABORTED") return;
      if (refusal) throw new EnvironmentError(`${url} could not be opened: ${refusal}`);
      const report = siteReportSchema.parse((await this.driver.observe()).report);
      const { site } = this.options;
      if (isSignedOut(site, report, { url, justNow: true })) throw new SignInExpired(site.name);
      if (report.status >= 400) throw new EnvironmentError(`${url} answered ${report.status}`);
    });
  }

  /** Goes to where a task starts. `back` never goes behind it. */
  open(url: string): Promise<Screen> {
    return this.guarded(async () => {
      const refusal = await this.goTo(url);
      if (refusal) throw new EnvironmentError(`The page could not be opened: ${refusal}`);
      this.opened = { url, justNow: true };
      const screen = await this.look();
      this.opened.justNow = false;
      await this.driver.forgetHistory();
      return screen;
    });
  }

  /** Acts, and reads the next screen. A refusal is the agent's mistake: the session goes on. */
  step(action: Action): Promise<{ screen: Screen; refusal?: string }> {
    return this.guarded(async () => {
      const refused = await this.act(action);
      const screen = await this.look();
      const refusal = refused ?? this.stoppedBecause;
      return refusal === undefined ? { screen } : { screen, refusal };
    });
  }

  read(): Promise<Screen> {
    return this.guarded(() => this.look());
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
    this.gate.close();
    await this.driver.close();
  }

  private async watch(): Promise<void> {
    const { tab } = this;
    tab.page.on("download", () => this.fail(new PageError(DOWNLOAD)));
    tab.page.context().on("dialog", () => {
      if (++this.dialogs > MOST_DIALOGS)
        this.fail(new PageError("The page opens dialogs without end"));
    });
    await screenRequests(tab, this.options.site.origins, this.forbidden, ({ origin, refusal }) => {
      if (origin !== undefined) count(this.requests, origin);
      this.stoppedBecause ??= refusal;
    });
  }

  private fail(failure: EnvironmentError): void {
    this.failure ??= failure;
    this.interrupt?.(this.failure);
  }

  /** A failure that the page announces ends the call in progress, which might never end itself. */
  private async guarded<T>(work: () => Promise<T>): Promise<T> {
    if (this.failure) throw this.failure;
    this.dialogs = 0;
    this.stoppedBecause = undefined;
    try {
      return await new Promise<T>((resolve, reject) => {
        this.interrupt = reject;
        work().then(resolve, reject);
      });
    } catch (error) {
      if (error instanceof Overdue)
        this.failure ??= new PageError(`The page hangs. ${error.message}`);
      if (error instanceof EnvironmentError) this.failure ??= error;
      throw this.failure ?? error;
    }
  }

  private async act(action: Action): Promise<Refusal> {
    if (action.type === "back") return this.driver.back();
    if (action.type === "navigate")
      return this.goTo(webUrl(action.text, this.url)?.href ?? action.text);
    if (action.type === "wait") await sleep(WAIT_MS);
    if (aimsAt(action, this.offLimits)) return "The suite forbids that control";
    const inPage = this.ids.actionInPage(action);
    if (!inPage) return "The element is not on this page";
    // Keys can press a control too, as can a press on one of its parts.
    if (this.offLimits.length > 0)
      await this.driver.shield(this.offLimits.flatMap(({ id = "" }) => this.ids.inPage(id) ?? []));
    return this.driver.act(inPage);
  }

  private async goTo(url: string): Promise<Refusal> {
    const objection = objectionTo(url, this.options.site.origins, this.forbidden);
    if (objection) return objection;
    this.gate.lastFailure = undefined;
    const { isDownload, errorText } = await this.driver.navigate(url);
    if (isDownload) throw new PageError(DOWNLOAD);
    return errorText && (this.stoppedBecause ?? this.gate.lastFailure ?? errorText);
  }

  private async look(): Promise<Screen> {
    const { site, saveScreenshot } = this.options;
    const seen = await this.driver.observe();
    const report = siteReportSchema.parse(seen.report);
    if (report.download) throw new PageError(DOWNLOAD);
    if (report.url.startsWith("chrome-error:"))
      throw new EnvironmentError(`The page could not be loaded. ${this.gate.lastFailure ?? ""}`);
    if (isSignedOut(site, report, this.opened)) throw new SignInExpired(site.name);

    const found = this.ids.published(report.loadedFrom, seen.elements);
    this.page = { url: report.url, text: report.text, elements: found };
    this.offLimits = found.filter((element) => isForbiddenControl(this.forbidden, element));
    const elements = found.map((element) =>
      this.offLimits.includes(element) ? disabled(element) : element,
    );
    if (!saveScreenshot) return { ...this.viewport, elements };
    const image = await saveScreenshot(await this.driver.screenshot());
    return { ...this.viewport, image, elements };
  }
}

function disabled(element: Element): Element {
  return { ...element, states: [...new Set([...(element.states ?? []), "disabled" as const])] };
}

function count(requests: Map<string, number>, origin: string): void {
  if (requests.has(origin) || requests.size < MOST_BLOCKED_ORIGINS)
    requests.set(origin, (requests.get(origin) ?? 0) + 1);
}
