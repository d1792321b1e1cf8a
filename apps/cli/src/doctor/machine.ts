import { constants, existsSync } from "node:fs";
import { access, readdir, stat, statfs } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type CheckupFinding, failed, ok, warning } from "@tandem/core/common";
import { readStoreSettings } from "@tandem/db/settings";
import { chooseOwner, refuseUnreachable } from "../cluster/owner.ts";
import { refuseHalfRestored } from "../lab/home.ts";
import { outsideDatabase } from "../lab/stored.ts";
import { readEnvironment } from "../system/environment.ts";
import { formatBytes } from "../system/sizes.ts";

const LOW_BYTES = 5e9;
const FULL_BYTES = 2e8;

const nearestExisting = (path: string): string =>
  existsSync(path) ? path : nearestExisting(dirname(path));

/** The launcher has refused any that is too old. */
export const checkNode = (): CheckupFinding => ok(`Node.js ${process.versions.node}.`);

export function checkSettings(): CheckupFinding {
  readEnvironment();
  readStoreSettings();
  return ok("The variables that point to the lab are well formed.");
}

export async function checkHome(home: string): Promise<CheckupFinding> {
  refuseHalfRestored(home);
  const nearest = nearestExisting(home);
  if (!(await stat(nearest)).isDirectory()) throw new Error(`${nearest} is not a folder.`);
  await access(nearest, constants.R_OK | constants.W_OK);
  if (!(await outsideDatabase(home))) await refuseUnreachable(nearest, await chooseOwner());
  if (nearest !== home) return ok(`${home} can be made.`);

  const secrets = join(home, "secrets");
  const isShared = async (path: string): Promise<boolean> => ((await stat(path)).mode & 0o077) > 0;
  if (existsSync(secrets) && (await isShared(secrets))) {
    for (const name of await readdir(secrets)) {
      if (!(await isShared(join(secrets, name)))) continue;
      return warning(`Other users can read ${secrets}.`, `Run: chmod -R go= "${secrets}"`);
    }
  }
  return ok(`${home} can be written.`);
}

/** The database and the blobs may each be on a disk of their own. */
export async function checkDisk(home: string): Promise<CheckupFinding> {
  let fullest = { folder: home, free: Infinity };
  for (const path of [home, join(home, "postgres"), join(home, "blobs")]) {
    const folder = nearestExisting(path);
    const { bavail, bsize } = await statfs(folder);
    // Two readings of one disk differ a little.
    if (bavail * bsize < fullest.free * 0.99) fullest = { folder, free: bavail * bsize };
  }
  const detail = `${formatBytes(fullest.free)} free for ${fullest.folder}.`;
  if (fullest.free >= LOW_BYTES) return ok(detail);
  const advice = "Free some space: delete runs that you do not need, then run `tandem prune`.";
  return fullest.free < FULL_BYTES ? failed(detail, advice) : warning(detail, advice);
}
