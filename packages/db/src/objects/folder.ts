import { mkdir, readdir, readFile, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { errorCode, messageOf } from "@tandem/core/common";
import { absent, writeAtomically } from "../files.ts";
import { type ObjectStore, StorageError, type StoredObject } from "./object-store.ts";

const FULL = ["ENOSPC", "EDQUOT"];

export class FolderObjects implements ObjectStore {
  constructor(readonly place: string) {}

  async create(): Promise<void> {
    await mkdir(this.place, { recursive: true });
  }

  async write(name: string, content: Uint8Array, { flush } = { flush: true }): Promise<void> {
    try {
      await writeAtomically(join(this.place, name), content, { flush });
    } catch (cause) {
      const message = FULL.includes(errorCode(cause))
        ? `the disk that holds ${this.place} is full (${errorCode(cause)})`
        : `cannot write to ${this.place}: ${messageOf(cause)}`;
      throw new StorageError(message, { cause });
    }
  }

  read(name: string): Promise<Uint8Array<ArrayBuffer> | undefined> {
    return readFile(join(this.place, name)).catch(absent);
  }

  async *list(folder: string): AsyncIterable<StoredObject> {
    const entries = await readdir(join(this.place, folder)).catch(absent);
    for (const entry of entries ?? []) {
      // A file system's own, which only root may enter.
      if (entry === "lost+found") continue;
      const name = folder + entry;
      const stats = await stat(join(this.place, name)).catch(absent);
      if (stats?.isDirectory()) yield* this.list(`${name}/`);
      else if (stats) yield { name, bytes: stats.size, writtenAt: stats.mtime };
    }
  }

  delete(name: string): Promise<void> {
    return rm(join(this.place, name), { force: true });
  }

  async deleteIfOlder(name: string, time: Date): Promise<boolean> {
    const isOlder = ((await stat(join(this.place, name)).catch(absent))?.mtime ?? time) < time;
    if (isOlder) await this.delete(name);
    return isOlder;
  }
}
