import { hashJson } from "@tandem/db";
import type { EnvironmentRuntime } from "../runtime.ts";
import { hashOfApp, listApps } from "./clone.ts";
import { InfinityEnvironment } from "./environment.ts";
import { InfinityLender } from "./lender.ts";
import { listInfinitySuites } from "./suites.ts";

export const infinityRuntime: EnvironmentRuntime = {
  open: async (host) => new InfinityEnvironment(host),
  lender: (host) => new InfinityLender(host),
  staysOpen: true,
  failsByItself: false,
  fingerprint: {
    name: "WebArena-Infinity clone",
    read: (config) => hashJson(listApps(config).map((app) => [app.name, hashOfApp(app)])),
  },
  suites: listInfinitySuites,
  siteOf: null,
};
