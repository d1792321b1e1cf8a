import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { cacheFolder, checkout } from "../system/folders.ts";
import { webFolder } from "./build.ts";
import type { ServiceOptions } from "./service.ts";

interface Shared {
  home: string;
  databaseUrl: string;
}

export function webOptions(
  { home, databaseUrl }: Shared,
  web: { host: string; port: number; authSecret: string; publicUrl?: string },
): ServiceOptions {
  const next = createRequire(join(webFolder, "package.json")).resolve("next/dist/bin/next");
  return {
    name: "web app",
    parameters: [next, "start", `--hostname=${web.host}`, `--port=${web.port}`],
    cwd: webFolder,
    env: {
      NODE_ENV: "production",
      DATABASE_URL: databaseUrl,
      TANDEM_HOME: home,
      AUTH_SECRET: web.authSecret,
      TANDEM_PUBLIC_URL: web.publicUrl,
    },
    // It would wait for ever for a browser's open connections.
    graceSeconds: 2,
  };
}

export function workerOptions({ home, databaseUrl }: Shared, chromium: string): ServiceOptions {
  return {
    name: "worker",
    parameters: ["--import", "tsx", join(checkout, "apps", "worker", "src", "main.ts")],
    cwd: checkout,
    env: {
      DATABASE_URL: databaseUrl,
      TANDEM_HOME: home,
      TANDEM_CHROMIUM: chromium,
      TANDEM_CACHE: cacheFolder(),
      TANDEM_MINIWOB_PAGES: process.env.TANDEM_MINIWOB_PAGES
        ? resolve(process.env.TANDEM_MINIWOB_PAGES)
        : undefined,
    },
    graceSeconds: 15,
  };
}
