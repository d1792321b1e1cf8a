import { mkdirSync, mkdtempSync, readdirSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { errorCode } from "@tandem/core/common";

/** Containers may share the temporary folder, and a process id means nothing outside its own. */
const PREFIX = `tandem-chromium-${hostname()}-${process.getuid?.()}-`;

/** These have no flag. */
const preferences = {
  // "Preload pages" is off: what speculation rules fetch passes no request filter.
  net: { network_prediction_options: 2 },
  // A PDF is downloaded, since the browser's viewer is an empty screen.
  plugins: { always_open_pdf_externally: true },
};

/** A new folder for a browser, named after this process. */
export function createProfile(): string {
  const profile = mkdtempSync(join(tmpdir(), `${PREFIX}${process.pid}-`));
  mkdirSync(join(profile, "Default"));
  writeFileSync(join(profile, "Default", "Preferences"), JSON.stringify(preferences));
  return profile;
}

export function removeProfile(profile: string): Promise<void> {
  return rm(profile, { recursive: true, force: true, maxRetries: 10 });
}

/** Those of processes that were killed before they could remove them. */
export async function removeAbandonedProfiles(): Promise<void> {
  const abandoned = readdirSync(tmpdir()).filter(
    (name) => name.startsWith(PREFIX) && hasEnded(Number.parseInt(name.slice(PREFIX.length), 10)),
  );
  await Promise.all(abandoned.map((name) => removeProfile(join(tmpdir(), name))));
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "ESRCH";
  }
}
