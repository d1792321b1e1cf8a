import type { EnvironmentRuntime } from "../runtime.ts";
import { MiniwobEnvironment } from "./environment.ts";
import { ensureMiniwobPages, hashOfPages } from "./pages.ts";

export const miniwobRuntime: EnvironmentRuntime = {
  async open({ chromium, config, log, saveScreenshot }) {
    const pagesFolder = await ensureMiniwobPages({ ...config, log });
    return new MiniwobEnvironment({ chromium, pagesFolder, saveScreenshot });
  },
  lender: null,
  staysOpen: true,
  failsByItself: false,
  fingerprint: { name: "MiniWoB++ pages", read: hashOfPages },
  suites: null,
  siteOf: null,
};
