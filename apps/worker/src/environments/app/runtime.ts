import type { Chromium } from "@tandem/browser";
import { putDownload } from "@tandem/db";
import type { EnvironmentRuntime } from "../runtime.ts";
import { hashOfApps, listSuites } from "./catalogue.ts";
import { AppEnvironment } from "./environment.ts";
import { AppPool } from "./pool.ts";

/** A process has one browser, and so one pool for all its environments. */
const pools = new WeakMap<Chromium, AppPool>();

export const appRuntime: EnvironmentRuntime = {
  async open({ chromium, config: { cacheFolder, appsFolder }, store, log, saveScreenshot }) {
    const pool = pools.get(chromium) ?? new AppPool(chromium);
    pools.set(chromium, pool);
    return new AppEnvironment({
      chromium,
      pool,
      cacheFolder,
      appsFolder,
      log,
      saveScreenshot,
      saveDownload: (name, bytes) => putDownload(store.blobs, name, bytes),
    });
  },
  staysOpen: false,
  failsByItself: true,
  fingerprint: { name: "apps", read: ({ appsFolder }) => hashOfApps(appsFolder) },
  suites: ({ config }) => listSuites(config.appsFolder),
  siteOf: null,
};
