import { constants } from "node:fs";
import { access, chmod, mkdir, readdir } from "node:fs/promises";
import { join } from "node:path";
import { InputError, messageOf } from "@tandem/core/common";
import { isRoot } from "../system/folders.ts";

/** Creates a lab's home if it is new, and closes it to other users. */
export async function prepareHome(home: string): Promise<void> {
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
