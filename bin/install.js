import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { withLock } from "./lock.js";

export const checkout = dirname(dirname(fileURLToPath(import.meta.url)));

const OLDEST_NODE = "20.19";
const STOP_SIGNALS = /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"]);

/**
 * Makes this checkout ready to run, or exits with the reason. Child processes inherit the
 * variables that turn telemetry off.
 * @returns {Promise<void>}
 */
export async function install() {
  if (process.platform === "win32") fail("On Windows, run Tandem inside WSL 2.");
  if (process.versions.node.localeCompare(OLDEST_NODE, "en", { numeric: true }) < 0) {
    fail(`Tandem needs Node.js ${OLDEST_NODE} or newer, and this is ${process.versions.node}.`);
  }
  Object.assign(process.env, {
    ORT_DISABLE_TELEMETRY: "1",
    NEXT_TELEMETRY_DISABLED: "1",
    TURBO_TELEMETRY_DISABLED: "1",
    HF_HUB_DISABLE_TELEMETRY: "1",
    DO_NOT_TRACK: "1",
  });
  try {
    if (isInstalled()) return;
    const onWait = () => console.error("Waiting for another Tandem command to finish installing…");
    await withLock(join(checkout, ".turbo", "install.lock"), installPackages, { onWait });
  } catch (error) {
    const cause = error instanceof Error ? error.message : error;
    fail(`Could not install Tandem's packages in ${checkout}: ${cause}`);
  }
}

/**
 * Compares the lock file with npm's record of what it installed, which it writes last.
 * @returns {boolean}
 */
function isInstalled() {
  const record = join(checkout, "node_modules", ".package-lock.json");
  if (!existsSync(record)) return false;
  const installed = readPackages(record);
  return Object.entries(readPackages(join(checkout, "package-lock.json"))).every(
    ([path, { version, optional }]) =>
      !path.includes("node_modules/") ||
      (installed[path] ? installed[path].version === version : optional),
  );
}

/**
 * @param {string} lockFile
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function readPackages(lockFile) {
  return JSON.parse(readFileSync(lockFile, "utf8")).packages;
}

/** @returns {Promise<void>} */
async function installPackages() {
  if (isInstalled()) return;
  console.error("Installing Tandem's packages…");
  // Not `npm ci`, which would first empty node_modules under any lab that is running.
  const flags = ["--no-save", "--include=dev", "--include=optional", "--loglevel=error"];
  const npm = spawn("npm", ["install", ...flags], {
    cwd: checkout,
    env: { ONNXRUNTIME_NODE_INSTALL: "skip", ...process.env },
    stdio: ["ignore", 2, 2],
  });
  const stop = () => npm.kill();
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  const [status] = await once(npm, "exit");
  for (const signal of STOP_SIGNALS) process.off(signal, stop);
  if (npm.killed) throw new Error("interrupted.");
  if (status !== 0) throw new Error("npm failed. Fix what it reports above, and try again.");
}

/**
 * @param {string} message
 * @returns {never}
 */
function fail(message) {
  console.error(message);
  process.exit(1);
}
