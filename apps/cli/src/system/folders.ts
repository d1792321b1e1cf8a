import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const checkout = fileURLToPath(new URL("../../../..", import.meta.url));

export const isRoot = process.getuid?.() === 0;

/** A shell does not expand `~` in a quoted variable. */
function absolute(path: string): string {
  return resolve(path.replace(/^~(?=\/|$)/, homedir()));
}

/** Where a lab keeps all of its state. PostgreSQL's user cannot enter `/root`. */
export function homeFolder(): string {
  const { TANDEM_HOME } = process.env;
  if (TANDEM_HOME) return absolute(TANDEM_HOME);
  return isRoot ? "/var/lib/tandem" : join(homedir(), ".tandem");
}

/** Downloads, which all of a user's labs share. */
export function cacheFolder(): string {
  const { TANDEM_CACHE, XDG_CACHE_HOME } = process.env;
  if (TANDEM_CACHE) return absolute(TANDEM_CACHE);
  return isRoot ? "/var/cache/tandem" : join(XDG_CACHE_HOME || join(homedir(), ".cache"), "tandem");
}
