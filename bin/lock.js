// Locks between processes. A holder is an empty file named after its process, so the lock of a
// killed process is free at once, and that of a sleeping laptop never expires.
import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/**
 * A process's id and start time, because ids alone are reused. Nothing once it has ended.
 * @param {number} pid
 * @returns {string | undefined}
 */
export function identify(pid) {
  const [state, ...started] = describe(pid);
  return !state || state.startsWith("Z") ? undefined : [pid, ...started].join("-");
}

/**
 * @param {number} pid
 * @returns {(string | undefined)[]} Its state, then its start time.
 */
function describe(pid) {
  if (process.platform !== "linux") {
    const env = { ...process.env, LC_ALL: "C", TZ: "UTC" };
    const listing = spawnSync("ps", ["-o", "state=,lstart=", "-p", String(pid)], { env });
    return listing.stdout
      .toString()
      .trim()
      .split(/[\s:]+/);
  }
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    return [fields[0], fields[19]];
  } catch (error) {
    if (hasCode(error, "ENOENT", "ESRCH")) return [];
    throw error;
  }
}

/**
 * @param {string} identity
 * @returns {number}
 */
export function pidOf(identity) {
  return Number.parseInt(identity, 10);
}

/**
 * @param {string} identity
 * @returns {boolean}
 */
export function isAlive(identity) {
  return identify(pidOf(identity)) === identity;
}

/**
 * The living processes that hold a folder. Those that have ended are struck off.
 * @param {string} folder
 * @returns {string[]}
 */
export function holders(folder) {
  mkdirSync(folder, { recursive: true });
  return readdirSync(folder).flatMap((name) => {
    const [identity = ""] = name.split(".");
    if (isAlive(identity)) return [identity];
    rmSync(join(folder, name), { force: true });
    return [];
  });
}

/**
 * Adds this process to a folder's holders.
 * @param {string} folder
 * @param {string} [name]
 * @returns {() => void} Lets go.
 */
export function hold(folder, name = holderName()) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, name), "");
  return () => rmSync(join(folder, name), { force: true });
}

/**
 * Becomes a folder's only holder, unless it has one.
 * @param {string} folder
 * @returns {(() => void) | undefined} Lets go.
 */
export function tryLock(folder) {
  if (holders(folder).length > 0) return undefined;
  const name = holderName();
  const draft = `${folder}.${name}`;
  hold(draft, name);
  try {
    // Renaming is atomic, and replaces only an empty folder.
    renameSync(draft, folder);
    return () => rmSync(join(folder, name), { force: true });
  } catch (error) {
    rmSync(draft, { recursive: true });
    if (hasCode(error, "ENOTEMPTY", "EEXIST")) return undefined;
    throw error;
  }
}

/**
 * Waits for the lock, and holds it while `work` runs.
 * @template T
 * @param {string} folder
 * @param {() => Promise<T>} work
 * @param {{ signal?: AbortSignal, onWait?: () => void }} [options]
 * @returns {Promise<T>}
 */
export async function withLock(folder, work, { signal, onWait } = {}) {
  let unlock = tryLock(folder);
  if (!unlock) onWait?.();
  while (!unlock) {
    await sleep(100, undefined, { signal });
    unlock = tryLock(folder);
  }
  try {
    return await work();
  } finally {
    unlock();
  }
}

/**
 * @param {unknown} error
 * @param {string[]} codes
 * @returns {boolean}
 */
export function hasCode(error, ...codes) {
  return error instanceof Error && "code" in error && codes.includes(String(error.code));
}

/** @returns {string} */
function holderName() {
  return `${identify(process.pid)}.${randomUUID()}`;
}
