import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ensureMiniwobPages } from "../miniwob/pages.ts";
import { miniwobRuntime } from "../miniwob/runtime.ts";
import type { EnvironmentRuntime } from "../runtime.ts";
import { BrowserGymEnvironment } from "./environment.ts";
import { listHostedSuites, startHosted } from "./hosted-suites.ts";
import { ensureBrowserGym, startBrowserGym } from "./program.ts";

export const browsergymMiniwobRuntime: EnvironmentRuntime = {
  async open(host) {
    const { config, log, saveScreenshot } = host;
    const pages = await ensureMiniwobPages({ ...config, log });
    const variables = { MINIWOB_URL: pathToFileURL(join(pages, "miniwob/")).href };
    const python = await ensureBrowserGym(host);
    const start = () => startBrowserGym(python, config, variables);
    return new BrowserGymEnvironment({ start, isSite: false, log, saveScreenshot });
  },
  lender: null,
  staysOpen: true,
  failsByItself: false,
  fingerprint: miniwobRuntime.fingerprint,
  suites: null,
  siteOf: null,
};

export const browsergymRuntime: EnvironmentRuntime = {
  open: async (host) =>
    new BrowserGymEnvironment({
      start: () => startHosted(host),
      isSite: true,
      origins: host.config.browsergym.origins,
      log: host.log,
      saveScreenshot: host.saveScreenshot,
    }),
  lender: null,
  staysOpen: true,
  failsByItself: true,
  fingerprint: {
    name: "BrowserGym benchmarks",
    read: ({ browsergym }) => browsergym.benchmarks.toSorted().join(),
    isPartial: true,
  },
  suites: listHostedSuites,
  siteOf: null,
};
