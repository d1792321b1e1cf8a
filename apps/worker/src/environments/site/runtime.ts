import { accessLost, EpisodeStopped } from "@tandem/core/environments";
import { accessTo, findSite, getOwnTask, putDownload, recordVisit, resolveSite } from "@tandem/db";
import type { EnvironmentHost, EnvironmentRuntime } from "../runtime.ts";
import { SiteEnvironment, type SiteLease } from "./environment.ts";
import { awaitTurn } from "./turn.ts";
import { SiteWatch } from "./watch.ts";

/** The site is read for each episode, so that a renewed sign-in or a new origin counts at once. */
async function book(id: string, host: EnvironmentHost): Promise<SiteLease> {
  const { store, onStopped } = host;
  const task = await getOwnTask(store.db, id);
  const asked = await resolveSite(store.db, task.site);
  const turn = await awaitTurn(asked, task.parallel, host);
  try {
    const site = await resolveSite(store.db, task.site);
    const lost = accessLost(asked, site);
    if (lost) throw new EpisodeStopped(lost);
    const access = accessTo(store, site);
    const watch = await SiteWatch.open(store, site, () => findSite(store.db, site.id));
    const { signal } = watch;
    signal.addEventListener("abort", () => onStopped?.(signal.reason));
    return {
      task,
      site: access,
      signal,
      async end(session) {
        watch.close();
        await turn.end();
        if (session) await recordVisit(store, site, session);
      },
    };
  } catch (error) {
    await turn.end();
    throw error;
  }
}

export const siteRuntime: EnvironmentRuntime = {
  async open(host) {
    const { chromium, saveScreenshot, store } = host;
    return new SiteEnvironment({
      chromium,
      saveScreenshot,
      saveDownload: (name, bytes) => putDownload(store.blobs, name, bytes),
      book: (id) => book(id, host),
    });
  },
  staysOpen: false,
  failsByItself: true,
  fingerprint: null,
  suites: null,
  async siteOf(db, task) {
    const { site, parallel } = await getOwnTask(db, task);
    return { name: site, places: parallel };
  },
};
