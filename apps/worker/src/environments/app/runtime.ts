import type { Chromium } from "@tandem/browser";
import { putDownload } from "@tandem/db";
import type { EnvironmentHost, EnvironmentRuntime } from "../runtime.ts";
import { hashOfApps, listSuites } from "./catalogue.ts";
import { AppEnvironment } from "./environment.ts";
import { AppPool } from "./pool.ts";

/** A process has one browser, and so one pool for all its environments. */
const pools = new WeakMap<Chromium, AppPool>();

function environmentOn(host: EnvironmentHost): AppEnvironment {
  const { chromium, config, store, log, saveScreenshot } = host;
  const pool = pools.get(chromium) ?? new AppPool(chromium);
  pools.set(chromium, pool);
  return new AppEnvironment({
    chromium,
    pool,
    cacheFolder: config.cacheFolder,
    appsFolder: config.appsFolder,
    log,
    saveScreenshot,
    saveDownload: (name, bytes) => putDownload(store.blobs, name, bytes),
  });
}

export const appRuntime: EnvironmentRuntime = {
  open: async (host) => environmentOn(host),
  lender: environmentOn,
  staysOpen: false,
  failsByItself: true,
  fingerprint: { name: "apps", read: ({ appsFolder }) => hashOfApps(appsFolder) },
  suites: ({ config }) => listSuites(config.appsFolder),
  siteOf: null,
};
