import { existsSync, statSync } from "node:fs";
import { readdir, rm, rmdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "@tandem/core/common";
import { hasCode, tryLock } from "../../../../bin/lock.js";
import { lastServer, stopServer } from "../cluster/server.ts";
import { createFolders, restoreMark } from "../lab/home.ts";
import { labLock } from "../lab/lab.ts";
import { Failure } from "../system/terminal.ts";
import { CARRIED_FOLDERS } from "./format.ts";

/** Every mounted ext4 disk has it. */
const LOST_AND_FOUND = "lost+found";
/** All that a restore makes, but for `run`, which holds its lock. */
const DATA_FOLDERS = [...CARRIED_FOLDERS, "postgres", "postgres.draft", "blobs", "uploads", "logs"];

async function pathsIn(folder: string): Promise<string[]> {
  const names = (await readdir(folder)).filter((name) => name !== LOST_AND_FOUND);
  return names.map((name) => join(folder, name));
}

/** Also a link to one, since the blobs may be meant for a larger disk. */
export const isFolder = (path: string): boolean =>
  statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

async function firstFile(home: string): Promise<string | undefined> {
  for (const path of await pathsIn(home)) {
    const [found] = isFolder(path) ? await pathsIn(path) : [path];
    if (found) return found;
  }
  return undefined;
}

/** Accepts a home that is new, has only empty folders, or has only what a killed restore left. */
export async function requireEmptyHome(home: string): Promise<void> {
  if (!existsSync(home) || existsSync(restoreMark(home))) return;
  const advice = "Set it to a new folder: a restore never replaces a lab.";
  const found = await firstFile(home).catch((error: unknown) => {
    if (!hasCode(error, "ENOTDIR")) throw error;
    throw InputError.at("TANDEM_HOME", `${home} is not a folder. ${advice}`);
  });
  if (found) throw InputError.at("TANDEM_HOME", `${home} is not empty (${found}). ${advice}`);
}

/** Whatever else is in the home, such as the backup itself, is the user's. */
async function clear(home: string, folders: readonly string[]): Promise<void> {
  const orphan = await lastServer(home);
  if (orphan) await stopServer(orphan);
  for (const path of folders.map((name) => join(home, name)).filter(isFolder)) {
    for (const inner of await pathsIn(path)) await rm(inner, { recursive: true, maxRetries: 3 });
    await rmdir(path).catch((error: unknown) => {
      // A link or a mount point is the user's, and stays.
      if (!hasCode(error, "ENOTDIR", "EBUSY", "ENOTEMPTY")) throw error;
    });
  }
}

/** Runs `fill` on an empty home that no other command will use, and empties it again on failure. */
export async function inNewHome<T>(
  home: string,
  fill: (wasTriedBefore: boolean) => Promise<T>,
): Promise<T> {
  await requireEmptyHome(home);
  const isNew = !existsSync(home);
  await createFolders(home);
  const unlock = tryLock(labLock(home));
  if (!unlock) throw new Failure(`Another command is using ${home}. Wait for it to end.`);
  const mark = restoreMark(home);
  const wasTriedBefore = existsSync(mark);
  try {
    await writeFile(mark, "", { flush: true });
    if (wasTriedBefore) {
      await clear(home, DATA_FOLDERS);
      await createFolders(home);
    }
    const result = await fill(wasTriedBefore);
    await rm(mark);
    return result;
  } catch (error) {
    await clear(home, [...DATA_FOLDERS, "run"]);
    // The mark of a killed restore stays, since its blobs may still be in a bucket.
    if (!wasTriedBefore) await rm(mark, { force: true });
    if (isNew && (await readdir(home)).length === 0) await rmdir(home);
    throw error;
  } finally {
    unlock();
  }
}
