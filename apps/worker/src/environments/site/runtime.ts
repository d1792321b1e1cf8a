import {
  accessLost,
  EpisodeStopped,
  mergeForbidden,
  type OwnTask,
  type SuiteTask,
  workerKindOf,
} from "@tandem/core/environments";
import {
  accessTo,
  findAppSuite,
  findSite,
  getOwnTask,
  putDownload,
  recordVisit,
  resolveSite,
} from "@tandem/db";
import type { AppLender, EnvironmentHost, EnvironmentRuntime } from "../runtime.ts";
import { SiteEnvironment, type SiteLease } from "./environment.ts";
import { awaitTurn } from "./turn.ts";
import { SiteWatch } from "./watch.ts";

/** The site is read for each episode, so that a renewed sign-in or a new origin counts at once. */
async function leaseSite(task: OwnTask, host: EnvironmentHost): Promise<SiteLease> {
  const { store, onStopped } = host;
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

/** An app's own suite says what is forbidden, secret and ignored there, and that binds every other. */
function underRulesOf({ forbidden, state }: SuiteTask, task: OwnTask): SuiteTask {
  const both = (rule: "ignore" | "secret"): string[] => [
    ...(state?.[rule] ?? []),
    ...(task.state?.[rule] ?? []),
  ];
  return {
    ...task,
    forbidden: mergeForbidden([forbidden, task.forbidden]),
    state: { ignore: both("ignore"), secret: both("secret") },
  };
}

type RuntimeOf = (task: string) => EnvironmentRuntime;

/** An own suite plays on a site of the lab, or on an app that the worker runs. */
class SiteLender implements AppLender {
  private readonly apps = new Map<string, { task: string; lender: AppLender }>();

  constructor(
    private readonly host: EnvironmentHost,
    private readonly runtimeOf: RuntimeOf,
  ) {}

  async lease(id: string): Promise<SiteLease> {
    const task = await getOwnTask(this.host.store.db, id);
    const app = this.apps.get(task.site) ?? (await this.appOf(task.site));
    if (!app) return leaseSite(task, this.host);
    const lease = await app.lender.lease(app.task);
    return { ...lease, task: underRulesOf(lease.task, task) };
  }

  async close(): Promise<void> {
    const apps = [...this.apps.values()];
    this.apps.clear();
    await Promise.all(apps.map(({ lender }) => lender.close()));
  }

  private async appOf(site: string): Promise<{ task: string; lender: AppLender } | undefined> {
    const [task] = (await findAppSuite(this.host.store.db, site))?.tasks ?? [];
    const lender = task && this.runtimeOf(task).lender?.(this.host);
    if (task && lender) this.apps.set(site, { task, lender });
    return this.apps.get(site);
  }
}

/** `runtimeOf` gives the runtimes of the apps, which are listed beside this one. */
export const siteRuntime = (runtimeOf: RuntimeOf): EnvironmentRuntime => ({
  async open(host) {
    const { chromium, saveScreenshot, store } = host;
    const lender = new SiteLender(host, runtimeOf);
    const site = new SiteEnvironment({
      chromium,
      saveScreenshot,
      saveDownload: (name, bytes) => putDownload(store.blobs, name, bytes),
      book: (id) => lender.lease(id),
    });
    return {
      reset: (...episode) => site.reset(...episode),
      step: (action) => site.step(action),
      judge: (finish) => site.judge(finish),
      close: () => site.close().finally(() => lender.close()),
    };
  },
  lender: (host) => new SiteLender(host, runtimeOf),
  staysOpen: false,
  failsByItself: true,
  fingerprint: null,
  suites: null,
  async siteOf(db, task) {
    const { site, parallel } = await getOwnTask(db, task);
    const isApp = workerKindOf(site) && !(await findSite(db, site));
    return isApp ? undefined : { name: site, places: parallel };
  },
});
