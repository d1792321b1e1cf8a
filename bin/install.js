import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { checkout } from "./folders.js";
import { withLock } from "./lock.js";

const OLDEST_NODE = "20.19";
const STOP_SIGNALS = /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"]);

/** `tandem doctor` installs nothing, so what stops the launcher is its finding. */
const isDoctor = process.argv[2] === "doctor";

/** Exits where Tandem cannot run. */
export function checkSystem() {
  if (process.platform === "win32") {
    fail("system", "Tandem does not run on Windows itself.", "Run it inside WSL 2.");
  }
  const { node } = process.versions;
  if (node.localeCompare(OLDEST_NODE, "en", { numeric: true }) < 0) {
    fail("node", `This is Node.js ${node}.`, `Install version ${OLDEST_NODE} or newer.`);
  }
}

/**
 * Makes this checkout ready to run, or exits with the reason. Child processes inherit the
 * variables that turn telemetry off.
 * @returns {Promise<void>}
 */
export async function install() {
  checkSystem();
  Object.assign(process.env, {
    ORT_DISABLE_TELEMETRY: "1",
    NEXT_TELEMETRY_DISABLED: "1",
    TURBO_TELEMETRY_DISABLED: "1",
    HF_HUB_DISABLE_TELEMETRY: "1",
    DO_NOT_TRACK: "1",
  });
  try {
    if (isInstalled()) return;
    if (isDoctor) {
      fail(
        "packages",
        `Some are missing in ${checkout}.`,
        "Run tandem start, which installs them.",
      );
    }
    const onWait = () => console.error("Waiting for another Tandem command to finish installing…");
    await withLock(join(checkout, ".turbo", "install.lock"), installPackages, { onWait });
  } catch (error) {
    const cause = error instanceof Error ? error.message : error;
    fail(
      "packages",
      `Could not install Tandem's packages in ${checkout}: ${cause}`,
      "Mend that, and try again.",
    );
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
  if (npm.killed) fail("packages", "The install was interrupted.", "The next start goes on.");
  if (status !== 0) throw new Error("npm failed, as it reports above.");
}

/**
 * @param {string} name What is at fault.
 * @param {string} detail
 * @param {string} advice
 * @returns {never}
 */
export function fail(name, detail, advice) {
  if (!isDoctor) console.error(`${detail} ${advice}`);
  else if (!process.argv.includes("--json")) console.log(`failed   ${name}  ${detail}\n${advice}`);
  else
    console.log(
      JSON.stringify({ ok: false, checks: [{ name, status: "failed", detail, advice }] }),
    );
  process.exit(1);
}
