import { existsSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { withLock } from "../../../../bin/lock.js";
import { pulsingUntil } from "../runner/pulse.ts";

const LONGEST_MS = 2 * 3_600_000;

export const isInstalled = (folder: string): boolean => existsSync(join(folder, "installed"));

/** Has `install` fill an empty folder, unless some process of this machine has done so. */
export async function installOnce(
  folder: string,
  install: (signal: AbortSignal) => Promise<unknown>,
  stopping?: AbortSignal,
): Promise<void> {
  if (isInstalled(folder)) return;
  const signal = AbortSignal.any([
    AbortSignal.timeout(LONGEST_MS),
    ...(stopping ? [stopping] : []),
  ]);
  async function fill(): Promise<void> {
    if (isInstalled(folder)) return;
    await rm(folder, { recursive: true, force: true });
    await mkdir(folder, { recursive: true });
    await install(signal);
    await writeFile(join(folder, "installed"), "");
  }
  await pulsingUntil(withLock(`${folder}.lock`, fill, { signal }));
}
