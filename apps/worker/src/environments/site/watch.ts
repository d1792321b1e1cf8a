import { EpisodeStopped, permissionLost } from "@tandem/core/environments";
import { type Site, type Store, siteTopic, type Watch } from "@tandem/db";

/** How soon a change is found that sent no notice, such as a new suite's `forbidden`. */
const LOOK_MS = 1_000;

/** Follows a site for as long as a page is open on it. Close it in any case. */
export class SiteWatch {
  private readonly stopping = new AbortController();
  /** Aborts, with `EpisodeStopped`, once the site allows less than it did at the start. */
  readonly signal = this.stopping.signal;
  private closed = false;

  private constructor(
    private readonly site: Site,
    private readonly reread: () => Promise<Site | undefined>,
    private readonly notices: Watch,
  ) {}

  static async open(
    store: Store,
    site: Site,
    reread: () => Promise<Site | undefined>,
  ): Promise<SiteWatch> {
    const watch = new SiteWatch(site, reread, await store.notices.watch(siteTopic(site.id)));
    void watch.follow();
    return watch;
  }

  /** Looks now, and throws the signal's reason if there is one. */
  async check(): Promise<void> {
    const lost = permissionLost(this.site, await this.reread());
    if (lost && !this.closed) this.stopping.abort(new EpisodeStopped(lost));
    this.signal.throwIfAborted();
  }

  close(): void {
    this.closed = true;
    this.notices.close();
  }

  private async follow(): Promise<void> {
    while (!this.closed && !this.signal.aborted) {
      // The signal tells of a loss, and a site cannot change while the database is down.
      await this.check().catch(() => undefined);
      await this.notices.next(LOOK_MS);
    }
  }
}
