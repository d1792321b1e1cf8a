import { constants, existsSync } from "node:fs";
import { access, chmod, mkdir, readdir } from "node:fs/promises";
import { join } from "node:path";
import { InputError, messageOf } from "@tandem/core/common";
import { isRoot } from "../../../../bin/folders.js";

/** Lies in a home from the start of a restore to its end. */
export const restoreMark = (home: string): string => join(home, "restore-unfinished");

export function refuseHalfRestored(home: string): void {
  if (!existsSync(restoreMark(home))) return;
  const advice = "Wait for it, or if it was killed, run `tandem restore` again.";
  throw InputError.at("TANDEM_HOME", `a restore to ${home} has not finished. ${advice}`);
}

/** Creates a lab's home if it is new, and closes it to other users. */
export async function prepareHome(home: string): Promise<void> {
  refuseHalfRestored(home);
  await createFolders(home);
}

export async function createFolders(home: string): Promise<void> {
  try {
    await mkdir(home, { recursive: true });
    await access(home, constants.W_OK);
    // Under root, PostgreSQL runs as another user, who must pass through to its own folder.
    if ((await readdir(home)).length === 0) await chmod(home, isRoot ? 0o711 : 0o700);
    for (const name of ["blobs", "uploads", "logs", "run"]) {
      await mkdir(join(home, name), { recursive: true, mode: 0o700 });
    }
  } catch (error) {
    const advice = "Choose a folder that you can write to.";
    throw InputError.at("TANDEM_HOME", `cannot use ${home} (${messageOf(error)}). ${advice}`);
  }
}
