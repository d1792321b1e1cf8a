import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { rename, rm, stat } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { InputError } from "@tandem/core/common";
import { writeArchive } from "../backup/archive.ts";
import { isFolder } from "../backup/new-home.ts";
import { addBlobs, addDatabase, type Writing } from "../backup/write.ts";
import { openProgressDisplay } from "../client/progress.ts";
import { requireOwnKey, type StoredLab, withStoredLab } from "../lab/stored.ts";
import { watchInterruption } from "../system/interruption.ts";
import { counted, formatBytes } from "../system/sizes.ts";
import { print, say } from "../system/terminal.ts";

function chooseFile(given: string): string {
  const moment = new Date().toISOString().replace(/:|\.\d+/g, "");
  const isForFolder = isFolder(given) || given.endsWith("/");
  const file = resolve(isForFolder ? join(given, `tandem-${moment}.tar`) : given);
  if (!isFolder(dirname(file))) throw InputError.at(dirname(file), "no such folder.");
  if (existsSync(file)) throw InputError.at(file, "exists already. Choose another name.");
  return file;
}

/** The file appears only when it is whole. */
async function write(lab: StoredLab, file: string, signal: AbortSignal) {
  const draft = `${file}.${randomBytes(4).toString("hex")}.partial`;
  const warnings: string[] = [];
  const display = openProgressDisplay();
  try {
    const { manifest, blobs } = await writeArchive(draft, async (add) => {
      const writing: Writing = {
        add(...entry) {
          signal.throwIfAborted();
          return add(...entry);
        },
        warn: (message) => warnings.push(message),
        show: (fraction, stage) => display.show({ fraction, stage, secondsLeft: null }),
      };
      return { manifest: await addDatabase(lab, writing), blobs: await addBlobs(lab, writing) };
    });
    // Fails if the connection was lost, and with it the lock that keeps pruning away.
    await lab.session.query("select");
    await rename(draft, file);
    return { file, bytes: (await stat(file)).size, createdAt: manifest.createdAt, blobs, warnings };
  } finally {
    display.close();
    await rm(draft, { force: true });
  }
}

export async function backup(given: string, { json }: { json?: boolean }): Promise<void> {
  const file = chooseFile(given);
  const signal = watchInterruption();
  const result = await withStoredLab("read", signal, async (lab) => {
    await requireOwnKey(lab.store);
    return write(lab, file, signal);
  });
  for (const warning of result.warnings) say(`Warning: ${warning}`);
  const contents = `the database, ${counted(result.blobs, "blob")} and the lab's secrets`;
  print(
    json
      ? JSON.stringify(result)
      : `Wrote ${file} (${formatBytes(result.bytes)}): ${contents}. Keep it private.`,
  );
}
