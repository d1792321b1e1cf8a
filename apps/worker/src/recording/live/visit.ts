import { type Chromium, SiteSession, withDeadline } from "@tandem/browser";
import { at } from "@tandem/core/common";
import {
  EpisodeStopped,
  type HeldWrite,
  type SignIn,
  type SiteAccess,
  signInFor,
  signInSchema,
} from "@tandem/core/environments";
import { isMaskable, redactWrite, Secrets } from "@tandem/core/serving";
import { accessTo, findSiteForTask, recordVisit, type Site, type Store } from "@tandem/db";
import { SiteWatch } from "../../environments/site/watch.ts";

const STATE_MS = 30_000;

export interface VisitOptions {
  store: Store;
  chromium: Chromium;
  siteId: string;
  /** Neither the stored sign-in nor the site's credentials are used. */
  signedOut: boolean;
  saveScreenshot(image: Uint8Array): Promise<string>;
  /** Whether to send these, which show no password. */
  review(writes: HeldWrite[]): Promise<boolean>;
}

/** One browser context of a member's, under the rules that bind a task on its site. */
export class Visit {
  private constructor(
    readonly site: Site,
    readonly session: SiteSession,
    readonly watch: SiteWatch,
    private readonly access: SiteAccess,
    private readonly options: VisitOptions,
  ) {}

  /** `carried` is the sign-in that the member's last visit ended with. */
  static async start(options: VisitOptions, carried?: SignIn): Promise<Visit> {
    const { store, chromium, siteId, signedOut, saveScreenshot } = options;
    const reread = (): Promise<Site | undefined> =>
      findSiteForTask(store.db, { siteId, approval: "none" });
    const site = await reread();
    if (!site) throw new EpisodeStopped("The site was deleted.");
    const { forbidden, approval, readOnlyUrls, ...stored } = accessTo(store, site);
    const access = {
      ...stored,
      ...(signedOut && { signIn: undefined, credentials: undefined, signInScript: undefined }),
      ...(carried && { signIn: carried }),
    };
    const review = (writes: HeldWrite[]): Promise<boolean> => visit.review(writes);
    const watch = await SiteWatch.open(store, site, reread);
    const session = await SiteSession.start(chromium, {
      site: access,
      forbidden,
      writes: approval === "writes" ? { readOnlyUrls, review } : undefined,
      saveScreenshot,
      readsText: false,
      showsServerErrors: true,
      hidesTypedPasswords: true,
    }).catch((error: unknown) => {
      watch.close();
      throw error;
    });
    const visit: Visit = new Visit(site, session, watch, access, options);
    return visit;
  }

  /** Where it opens unless it is told. */
  get home(): string {
    const { signInUrl, origins } = this.site;
    return (this.options.signedOut && signInUrl) || at(origins, 0);
  }

  /** The site's cookies and local storage as they are now. Nothing if there are none. */
  async signIn(): Promise<SignIn | undefined> {
    // A dialog stops its page, whose storage then cannot be read.
    if (this.session.hasDialog) return this.access.signIn;
    const reading = this.session.tab.page.context().storageState();
    const state = await withDeadline("Reading the sign-in", STATE_MS, reading);
    const signIn = signInFor(this.site.origins, signInSchema.parse(state));
    return signIn.cookies.length + signIn.origins.length > 0 ? signIn : undefined;
  }

  async close(): Promise<void> {
    const { store, signedOut } = this.options;
    const { blocked, renewedSignIn, signInExpired } = this.session;
    this.watch.close();
    await this.session.close();
    const learned = { blocked, renewedSignIn, signInExpired: signInExpired && !signedOut };
    await recordVisit(store, this.site, learned);
  }

  private async review(writes: HeldWrite[]): Promise<boolean> {
    const { filledPasswords, renewedSignIn = this.access.signIn } = this.session;
    // The longest first, since each state of a password that is being typed is among them.
    const passwords = [...filledPasswords]
      .filter(isMaskable)
      .sort((a, b) => b.length - a.length)
      .map((hidden) => new Secrets({ hidden }));
    const shown = writes.map((write) => redactWrite(write, passwords, renewedSignIn));
    const isApproved = await this.options.review(shown);
    await this.watch.check();
    return isApproved;
  }
}
