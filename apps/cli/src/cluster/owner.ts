import { realpath } from "node:fs/promises";
import { dirname } from "node:path";
import { InputError } from "@tandem/core/common";
import { isRoot } from "../../../../bin/folders.js";
import { probe } from "../system/processes.ts";
import { Failure } from "../system/terminal.ts";

/** The user that PostgreSQL runs as. Undefined means ourselves. */
export type Owner = { uid: number; gid: number } | undefined;

/** PostgreSQL refuses to run as root, so root lends it a lesser user. */
export async function chooseOwner(): Promise<Owner> {
  if (!isRoot) return undefined;
  for (const name of ["postgres", "nobody"]) {
    const [uid, gid] = await Promise.all([probe(["id", "-u", name]), probe(["id", "-g", name])]);
    if (uid && gid) return { uid: Number(uid), gid: Number(gid) };
  }
  throw new Failure("PostgreSQL cannot run as root. Add a user for it: useradd --system postgres");
}

export async function refuseUnreachable(home: string, owner: Owner): Promise<void> {
  if (!owner) return;
  const canEnter = async (folder: string): Promise<boolean> =>
    (await probe(["/bin/sh", "-c", 'test -x "$0"', folder], { ...owner, cwd: "/" })) !== undefined;
  let obstacle = await realpath(home);
  if (await canEnter(obstacle)) return;
  while (obstacle !== "/" && !(await canEnter(dirname(obstacle)))) obstacle = dirname(obstacle);
  throw InputError.at(
    "TANDEM_HOME",
    `PostgreSQL cannot run as root, and its own user cannot enter ${obstacle}. ` +
      `Choose a home elsewhere, such as /var/lib/tandem, or run: chmod o+x "${obstacle}"`,
  );
}
