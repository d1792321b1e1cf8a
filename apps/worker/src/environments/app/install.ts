import { mkdir } from "node:fs/promises";
import { delimiter, join, resolve } from "node:path";
import { messageOf } from "@tandem/core/common";
import { EnvironmentError } from "@tandem/core/environments";
import { hashJson } from "@tandem/db";
import { installOnce } from "../../programs/install-once.ts";
import { runToEnd } from "../../programs/process-group.ts";
import { ensureVirtualEnvironment } from "../../programs/python.ts";
import type { App } from "./folder.ts";

export interface InstallHost {
  cacheFolder: string;
  log(message: string): void;
}

/** What all of an installed app's commands are given. */
export type Variables = NodeJS.ProcessEnv & { SNAPSHOT: string };

/** Not the lab's own variables: an app that read `DATABASE_URL` would work on the lab's database. */
function variablesOf({ origin }: App, installed: string): NodeJS.ProcessEnv {
  const { PATH, HOME } = process.env;
  const packages = join(installed, "node_modules");
  return {
    PATH: [join(installed, "bin"), join(packages, ".bin"), PATH].join(delimiter),
    HOME,
    LANG: "C.UTF-8",
    TZ: "UTC",
    PYTHONDONTWRITEBYTECODE: "1",
    NODE_PATH: packages,
    INSTALL: installed,
    ORIGIN: origin,
  };
}

/** How package managers find their indexes, and whom they trust. */
const DOWNLOADING = /^(pip|uv|npm_config)_|_proxy$|^ssl_cert_|_ca_(certs|bundle)$/i;

function installVariablesOf(app: App, installed: string): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(([name]) => DOWNLOADING.test(name));
  return { ...Object.fromEntries(kept), ...variablesOf(app, installed) };
}

/** Returns the folder that holds the app's packages. */
async function installPackages(app: App, { cacheFolder, log }: InstallHost): Promise<string> {
  const { install, title, folder: cwd } = app;
  const name = `app-${app.name}`;
  const announce = (folder: string): void => log(`Installing ${title} in ${folder}, once.`);
  if (typeof install === "object" && "pip" in install) {
    const requirements = resolve(cwd, install.pip);
    return ensureVirtualEnvironment({ name, requirements, cacheFolder }, announce);
  }
  // A command may read any of the folder's files.
  const version = typeof install === "string" ? app.hash : hashJson(install ?? null);
  const folder = join(cacheFolder, `${name}-${version.slice(0, 8)}`);
  if (install === undefined) return folder;
  const npm = ["npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", "--prefix", folder];
  await installOnce(folder, (signal) => {
    announce(folder);
    return typeof install === "string"
      ? runToEnd(["sh", "-c", install], { cwd, env: installVariablesOf(app, folder), signal })
      : runToEnd([...npm, ...install.npm], { cwd: folder, signal });
  });
  return folder;
}

/** Installs and seeds an app, once a machine. Throws `EnvironmentError`. */
export async function ensureInstalled(app: App, host: InstallHost): Promise<Variables> {
  const failed = (what: string) => (error: unknown) => {
    throw new EnvironmentError(`The app "${app.name}" could not be ${what}: ${messageOf(error)}`);
  };
  const variables = variablesOf(app, await installPackages(app, host).catch(failed("installed")));
  const seeded = join(host.cacheFolder, `app-${app.name}-data-${app.hash.slice(0, 8)}`);
  const snapshot = join(seeded, "data");
  await installOnce(seeded, async (signal) => {
    await mkdir(snapshot);
    const env = { ...variables, DATA: snapshot };
    if (app.seed) await runToEnd(["sh", "-c", app.seed], { cwd: app.folder, env, signal });
  }).catch(failed("seeded"));
  return { ...variables, SNAPSHOT: snapshot };
}
