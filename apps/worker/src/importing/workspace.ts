import { mkdir, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { BLOB_HASH, type BlobStore, FolderBlobStore, type Upload } from "@tandem/db";
import { readIfPresent, writeAtomically } from "@tandem/db/files";
import type { z } from "zod";

/** What an import keeps beside its files, so that it can go on after a kill. */
export class Workspace {
  /** Held back from the lab until all of the dataset has been accepted. */
  readonly blobs: BlobStore;
  private readonly scratch: string;

  private constructor(readonly upload: Upload) {
    this.scratch = join(upload.folder, "scratch");
    this.blobs = new FolderBlobStore(join(this.scratch, "blobs"));
  }

  static async open(upload: Upload): Promise<Workspace> {
    const workspace = new Workspace(upload);
    await mkdir(join(workspace.scratch, "blobs"), { recursive: true });
    return workspace;
  }

  runPath(number: number): string {
    return join(this.scratch, `run-${number}`);
  }

  async recall<T>(name: string, schema: z.ZodType<T>): Promise<T | undefined> {
    const text = await readIfPresent(join(this.scratch, name));
    return text === undefined ? undefined : schema.parse(JSON.parse(text));
  }

  remember(name: string, value: unknown): Promise<void> {
    return writeAtomically(join(this.scratch, name), JSON.stringify(value), { flush: false });
  }

  /** Moves the blobs one by one, so that the disk never holds them twice. */
  async releaseBlobs(lab: BlobStore, progress: (fraction: number) => void): Promise<void> {
    const root = join(this.scratch, "blobs");
    const folders = await readdir(root);
    for (const [done, folder] of folders.entries()) {
      for (const name of await readdir(join(root, folder))) {
        progress(done / folders.length);
        if (BLOB_HASH.test(name)) await lab.put(await this.blobs.get(name));
        await rm(join(root, folder, name));
      }
    }
  }
}
