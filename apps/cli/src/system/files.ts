import { randomBytes, randomUUID } from "node:crypto";
import { link, mkdir, open, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { hasCode } from "../../../../bin/lock.js";

export async function readIfPresent(path: string): Promise<string | undefined> {
  try {
    return await readFile(path, "utf8");
  } catch (error) {
    if (hasCode(error, "ENOENT")) return undefined;
    throw error;
  }
}

async function writeDraft(path: string, text: string): Promise<string> {
  const draft = `${path}.${randomUUID()}.draft`;
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await writeFile(draft, text, { mode: 0o600, flush: true });
  return draft;
}

/** Writes a file that only this user can read, and that nobody sees half-written. */
export async function writePrivately(path: string, text: string): Promise<void> {
  await rename(await writeDraft(path, text), path);
}

export function secretPath(home: string, name: string): string {
  return join(home, "secrets", name);
}

/** A random secret of this lab, made on first use. Of two that race, both get the same. */
export async function keptSecret(home: string, name: string): Promise<string> {
  const path = secretPath(home, name);
  const kept = await readIfPresent(path);
  if (kept !== undefined) return kept.trim();

  const draft = await writeDraft(path, randomBytes(32).toString("hex"));
  try {
    await link(draft, path);
  } catch (error) {
    if (!hasCode(error, "EEXIST")) throw error;
  } finally {
    await rm(draft);
  }
  return readFile(path, "utf8");
}

const TAIL_BYTES = 3000;

/** The last lines of a log, to go into an error message. */
export async function logTail(path: string): Promise<string> {
  const file = await open(path);
  try {
    const position = Math.max(0, (await file.stat()).size - TAIL_BYTES);
    const { buffer, bytesRead } = await file.read({ buffer: Buffer.alloc(TAIL_BYTES), position });
    const lines = buffer.toString("utf8", 0, bytesRead).trimEnd().split("\n").slice(-15);
    return [`The end of ${path}:`, ...lines].join("\n  ");
  } finally {
    await file.close();
  }
}
