import { existsSync } from "node:fs";

/**
 * The build without the browser's own interface, which a headless Chromium still runs and draws.
 * Debian installs it beside Chromium, in the same version.
 */
export function preferHeadlessShell(executablePath: string): string {
  const shell = `${executablePath}-headless-shell`;
  return existsSync(shell) ? shell : executablePath;
}
