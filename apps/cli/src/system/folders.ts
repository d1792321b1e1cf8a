import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const checkout = fileURLToPath(new URL("../../../..", import.meta.url));

export const isRoot = process.getuid?.() === 0;

/** Resolves a path that the user gave. Under npm, the working folder is no longer theirs. */
export function fromCaller(path: string): string {
  return resolve(process.env.TANDEM_CALLER_FOLDER ?? "", path.replace(/^~(?=\/|$)/, homedir()));
}

/** Where a lab keeps all of its state. PostgreSQL's user cannot enter `/root`. */
export function homeFolder(): string {
  const { TANDEM_HOME } = process.env;
  if (TANDEM_HOME) return fromCaller(TANDEM_HOME);
  return isRoot ? "/var/lib/tandem" : join(homedir(), ".tandem");
}

/** Downloads, which all of a user's labs share. */
export function cacheFolder(): string {
  const { TANDEM_CACHE, XDG_CACHE_HOME } = process.env;
  if (TANDEM_CACHE) return fromCaller(TANDEM_CACHE);
  return isRoot ? "/var/cache/tandem" : join(XDG_CACHE_HOME || join(homedir(), ".cache"), "tandem");
}
