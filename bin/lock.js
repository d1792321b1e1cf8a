// Locks between processes. A holder is an empty file named after its process, so the lock of a
// killed process is free at once, and that of a sleeping laptop never expires.
import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** Where this process's id means something. Containers that share a cache cannot see each other's. */
const PLACE = `${hostname()}-${fs.statSync("/proc/self/ns/pid", { throwIfNoEntry: false })?.ino}`;
/** A holder from another place has ended once it has not touched its file for this long. */
const SILENCE_MS = 60_000;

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
    const stat = fs.readFileSync(`/proc/${pid}/stat`, "utf8");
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
  fs.mkdirSync(folder, { recursive: true });
  return fs.readdirSync(folder).flatMap((name) => {
    const [identity = ""] = name.split(".");
    const [, place = PLACE] = name.split("@");
    const touched = fs.statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (place === PLACE ? isAlive(identity) : Date.now() - touched < SILENCE_MS) return [identity];
    fs.rmSync(join(folder, name), { force: true });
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
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(join(folder, name), "");
  return () => fs.rmSync(join(folder, name), { force: true });
}

/**
 * Becomes a folder's only holder, unless it has one.
 * @param {string} folder
 * @param {string} [name]
 * @returns {(() => void) | undefined} Lets go.
 */
export function tryLock(folder, name = holderName()) {
  if (holders(folder).length > 0) return undefined;
  const draft = `${folder}.${name}`;
  hold(draft, name);
  try {
    // Renaming is atomic, and replaces only an empty folder.
    fs.renameSync(draft, folder);
    return () => fs.rmSync(join(folder, name), { force: true });
  } catch (error) {
    fs.rmSync(draft, { recursive: true });
    if (hasCode(error, "ENOTEMPTY", "EEXIST")) return undefined;
    throw error;
  }
}

/**
 * Waits for the lock, and holds it while `work` runs. This one also binds other containers.
 * @template T
 * @param {string} folder
 * @param {() => Promise<T>} work
 * @param {{ signal?: AbortSignal, onWait?: () => void }} [options]
 * @returns {Promise<T>}
 */
export async function withLock(folder, work, { signal, onWait } = {}) {
  const name = `${holderName()}@${PLACE}`;
  let unlock = tryLock(folder, name);
  if (!unlock) onWait?.();
  while (!unlock) {
    await sleep(100, undefined, { signal });
    unlock = tryLock(folder, name);
  }
  const touch = () => fs.utimes(join(folder, name), new Date(), new Date(), () => {});
  const touching = setInterval(touch, SILENCE_MS / 10);
  try {
    return await work();
  } finally {
    clearInterval(touching);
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
