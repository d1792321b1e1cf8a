import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { errorCode } from "@tandem/core/common";
import { BLOB_HASH, type BlobStore, FolderBlobStore, type Upload } from "@tandem/db";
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
    try {
      return schema.parse(JSON.parse(await readFile(join(this.scratch, name), "utf8")));
    } catch (error) {
      if (errorCode(error) === "ENOENT") return undefined;
      throw error;
    }
  }

  async remember(name: string, value: unknown): Promise<void> {
    const path = join(this.scratch, name);
    await writeFile(`${path}.draft`, JSON.stringify(value));
    await rename(`${path}.draft`, path);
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
