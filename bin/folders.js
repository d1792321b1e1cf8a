import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const checkout = dirname(dirname(fileURLToPath(import.meta.url)));

export const isRoot = process.getuid?.() === 0;

/**
 * A shell does not expand `~` in a quoted variable.
 * @param {string} path
 * @returns {string}
 */
function absolute(path) {
  return resolve(path.replace(/^~(?=\/|$)/, homedir()));
}

/**
 * Where a lab keeps all of its state. PostgreSQL's user cannot enter `/root`.
 * @returns {string}
 */
export function homeFolder() {
  const { TANDEM_HOME } = process.env;
  if (TANDEM_HOME) return absolute(TANDEM_HOME);
  return isRoot ? "/var/lib/tandem" : join(homedir(), ".tandem");
}

/**
 * Downloads, which all of a user's labs share.
 * @returns {string}
 */
export function cacheFolder() {
  const { TANDEM_CACHE, XDG_CACHE_HOME } = process.env;
  if (TANDEM_CACHE) return absolute(TANDEM_CACHE);
  return isRoot ? "/var/cache/tandem" : join(XDG_CACHE_HOME || join(homedir(), ".cache"), "tandem");
}
