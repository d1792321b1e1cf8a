import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, stat, writeFile } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { InputError } from "@tandem/core/common";
import { CARRIED_FOLDERS, DATABASE_PASSWORD, isCarried } from "./format.ts";

const ENCRYPTION_KEY = "secrets/encryption-key";

/** A variable takes the place of the file, so it is the variable that a backup carries. */
const OVERRIDES: Readonly<Record<string, string>> = {
  [ENCRYPTION_KEY]: "TANDEM_ENCRYPTION_KEY",
  "secrets/session-key": "AUTH_SECRET",
};

function overrideOf(path: string): string | undefined {
  const variable = OVERRIDES[path];
  return (variable && process.env[variable]?.trim()) || undefined;
}

export async function* readHomeFiles(
  home: string,
  warn: (message: string) => void,
): AsyncGenerator<{ path: string; content: Uint8Array }> {
  for (const path of Object.keys(OVERRIDES)) {
    const secret = overrideOf(path);
    if (secret) yield { path, content: Buffer.from(secret) };
  }
  for (const folder of CARRIED_FOLDERS.map((name) => join(home, name)).filter(existsSync)) {
    for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
      const onDisk = join(entry.parentPath, entry.name);
      const path = relative(home, onDisk);
      if (entry.isDirectory() || path === DATABASE_PASSWORD || overrideOf(path)) continue;
      // A secret may be a link to a mounted file.
      const isFile = existsSync(onDisk) && (await stat(onDisk)).isFile();
      if (isFile && isCarried(path)) yield { path, content: await readFile(onDisk) };
      else warn(`${JSON.stringify(onDisk)} is left out: it is not a plain file with a plain name.`);
    }
  }
}

export function refuseOtherKey(path: string, content: Uint8Array): void {
  const given = path === ENCRYPTION_KEY && overrideOf(path);
  if (!given || given === Buffer.from(content).toString().trim()) return;
  const cause = "is not the backup's key, so the lab's stored secrets would not open. Unset it.";
  throw InputError.at("TANDEM_ENCRYPTION_KEY", cause);
}

export async function writeHomeFile(
  home: string,
  path: string,
  content: Uint8Array,
): Promise<void> {
  const onDisk = join(home, path);
  await mkdir(dirname(onDisk), { recursive: true, mode: 0o700 });
  await writeFile(onDisk, content, { flag: "wx", mode: 0o600, flush: true });
}
