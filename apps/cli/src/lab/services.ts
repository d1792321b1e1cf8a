import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { cacheFolder, checkout } from "../../../../bin/folders.js";
import { readEnvironment } from "../system/environment.ts";
import { webFolder } from "./build.ts";
import type { ServiceOptions } from "./service.ts";

interface Shared {
  home: string;
  databaseUrl: string;
}

const HIDE_BANNER = new URL("./hide-banner.js", import.meta.url).href;

function logFile(home: string, name: string): string | undefined {
  return readEnvironment().TANDEM_LOGS === "files" ? join(home, "logs", `${name}.log`) : undefined;
}

export function webOptions(
  { home, databaseUrl }: Shared,
  web: { host: string; port: number; authSecret: string; publicUrl?: string },
): ServiceOptions {
  const next = createRequire(join(webFolder, "package.json")).resolve("next/dist/bin/next");
  return {
    name: "web app",
    parameters: [
      "--import",
      HIDE_BANNER,
      next,
      "start",
      `--hostname=${web.host}`,
      `--port=${web.port}`,
    ],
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
    log: logFile(home, "web"),
  };
}

/** The worker runs in another folder than the user's shell. */
function pathIn(variable: string): string | undefined {
  const path = process.env[variable];
  return path ? resolve(path) : undefined;
}

export function workerOptions({ home, databaseUrl }: Shared, chromium: string): ServiceOptions {
  return {
    name: "worker",
    parameters: [
      join(checkout, "bin", "run.js"),
      join(checkout, "apps", "worker", "src", "main.ts"),
    ],
    cwd: checkout,
    env: {
      DATABASE_URL: databaseUrl,
      TANDEM_HOME: home,
      TANDEM_CHROMIUM: chromium,
      TANDEM_CACHE: cacheFolder(),
      TANDEM_MINIWOB_PAGES: pathIn("TANDEM_MINIWOB_PAGES"),
      TANDEM_WEBARENA_INFINITY: pathIn("TANDEM_WEBARENA_INFINITY"),
      TANDEM_BROWSERGYM_PYTHON: pathIn("TANDEM_BROWSERGYM_PYTHON"),
      TANDEM_APPS: pathIn("TANDEM_APPS"),
    },
    graceSeconds: 15,
    log: logFile(home, "worker"),
  };
}

/** A worker that is not the lab's own takes no imports, and logs to our output. */
export function joinedWorkerOptions(shared: Shared, chromium: string): ServiceOptions {
  const options = workerOptions(shared, chromium);
  return { ...options, env: { ...options.env, TANDEM_JOINED: "true" }, log: undefined };
}
