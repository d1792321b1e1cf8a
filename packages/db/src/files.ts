import { randomBytes, randomUUID } from "node:crypto";
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { errorCode } from "@tandem/core/common";

/** For `catch`: nothing where the file is not there. */
export function absent(error: unknown): undefined {
  if (errorCode(error) === "ENOENT") return undefined;
  throw error;
}

export function readIfPresent(path: string): Promise<string | undefined> {
  return readFile(path, "utf8").catch(absent);
}

/** Nobody sees the file half-written, even where several write it at once. */
export async function writeAtomically(
  path: string,
  content: string | Uint8Array,
  { flush = true, isPrivate = false } = {},
): Promise<void> {
  const draft = `${path}.${randomUUID()}.draft`;
  await mkdir(dirname(path), { recursive: true, mode: isPrivate ? 0o700 : 0o777 });
  try {
    await writeFile(draft, content, { flush, mode: isPrivate ? 0o600 : 0o666 });
    await rename(draft, path);
  } catch (error) {
    // Whatever stopped the write may stop this too, and is the one to report.
    await rm(draft, { force: true }).catch(() => undefined);
    throw error;
  }
}

/** A random secret, made on first use. Of two processes that race, both get the same. */
export function keptSecret(file: string): string {
  if (!existsSync(file)) {
    const draft = `${file}.${randomUUID()}.draft`;
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(draft, randomBytes(32).toString("hex"), { mode: 0o600, flush: true });
    try {
      linkSync(draft, file);
    } catch (error) {
      if (!existsSync(file)) throw error;
    } finally {
      rmSync(draft);
    }
  }
  return readFileSync(file, "utf8").trim();
}
