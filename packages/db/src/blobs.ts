import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import type { z } from "zod";
import { sha256 } from "./hash.ts";
import { DeletionMark, isDeleting } from "./objects/deletion-mark.ts";
import { FolderObjects } from "./objects/folder.ts";
import type { ObjectStore } from "./objects/object-store.ts";

export const BLOB_HASH = /^[0-9a-f]{64}$/;

export class MissingBlobError extends Error {
  override readonly name = "MissingBlobError";
}

export interface StoredBlob {
  hash: string;
  bytes: number;
  /** By the storage's clock, which may count whole seconds. */
  writtenAt: Date;
}

function nameOf(hash: string): string {
  if (!BLOB_HASH.test(hash)) throw new MissingBlobError("A blob's name is a SHA-256 hash");
  return `${hash.slice(0, 2)}/${hash}`;
}

/** PNG, JPEG or WebP, by its first bytes. */
const isImage = (content: Uint8Array): boolean =>
  /^(89504e47|ffd8ff|52494646)/.test(Buffer.from(content.subarray(0, 4)).toString("hex"));

/** Second copies of the blobs that are stored while a pruning deletes. */
const SPARES = "pruning/spare/";

/**
 * Screenshots, weights and large documents, each stored under the SHA-256 of its bytes.
 *
 * No storage can delete on the condition of a file's age, so a pruning may delete a blob just after
 * it was stored again. While one deletes, writers therefore leave a spare copy and then write once
 * more. Either the pruning finds the spare at its end and puts it back, or that last write came
 * after all deletions. Until then, readers use the spare. Nobody waits for anybody.
 */
export class BlobStore {
  private readonly mark: DeletionMark;

  constructor(private readonly objects: ObjectStore) {
    this.mark = new DeletionMark(objects);
  }

  /** Writes a known blob too, so that `writtenAt` says when it was last wanted. */
  async put(content: Uint8Array): Promise<string> {
    const hash = sha256(content);
    // Waiting for the disk at each screenshot would slow every step.
    const write = (name: string): Promise<void> =>
      this.objects.write(name, content, { flush: !isImage(content) });
    for (let before = await this.mark.earlier(); ; ) {
      await write(nameOf(hash));
      const after = await this.mark.current();
      if (isDeleting(after)) break;
      if (after === before) return hash;
      before = after;
    }
    await write(SPARES + hash);
    await write(nameOf(hash));
    return hash;
  }

  async get(hash: string): Promise<Uint8Array<ArrayBuffer>> {
    // The spare may be put back between the first two.
    for (const name of [nameOf(hash), SPARES + hash, nameOf(hash)]) {
      const content = await this.objects.read(name);
      if (content) return content;
    }
    throw new MissingBlobError(`Blob ${hash} is missing from ${this.objects.place}`);
  }

  async *list(): AsyncIterable<StoredBlob> {
    const spares = await this.listSpares();
    for await (const { name, ...facts } of this.objects.list("")) {
      const hash = name.slice(3);
      if (!BLOB_HASH.test(hash) || name !== nameOf(hash)) continue;
      spares.delete(hash);
      yield { hash, ...facts };
    }
    yield* spares.values();
  }

  delete(hash: string): Promise<void> {
    return this.objects.delete(nameOf(hash));
  }

  /**
   * Deletes each batch's blobs, but for those stored at or after that time, and returns the hashes
   * of the deleted. Only one may run at a time. The next one finishes what a failure leaves.
   */
  async deleteOlder(batches: AsyncIterable<readonly string[]>, time: Date): Promise<Set<string>> {
    const deleted = new Set<string>();
    let raising: Promise<void> | undefined;
    for await (const batch of batches) {
      raising ??= this.mark.raise();
      await raising;
      await Promise.all(
        batch.map(async (hash) => {
          if (await this.objects.deleteIfOlder(nameOf(hash), time)) deleted.add(hash);
        }),
      );
    }
    await this.mark.lower();
    for (const hash of (await this.listSpares()).keys()) {
      await this.objects.write(nameOf(hash), await this.get(hash));
      await this.objects.delete(SPARES + hash);
      deleted.delete(hash);
    }
    return deleted;
  }

  private async listSpares(): Promise<Map<string, StoredBlob>> {
    const spares = new Map<string, StoredBlob>();
    for await (const { name, ...facts } of this.objects.list(SPARES)) {
      const hash = name.slice(SPARES.length);
      if (BLOB_HASH.test(hash)) spares.set(hash, { hash, ...facts });
    }
    return spares;
  }
}

export class FolderBlobStore extends BlobStore {
  constructor(folder: string) {
    super(new FolderObjects(folder));
  }
}

/** Stores text gzipped. */
export async function putText(blobs: BlobStore, text: string): Promise<string> {
  return blobs.put(await promisify(gzip)(text, { level: 3 }));
}

/** Stores values as gzipped JSON Lines. */
export function putLines(blobs: BlobStore, values: readonly unknown[]): Promise<string> {
  return putText(blobs, values.map((value) => `${JSON.stringify(value)}\n`).join(""));
}

export async function getLines<T>(
  blobs: BlobStore,
  hash: string,
  schema: z.ZodType<T>,
): Promise<T[]> {
  const text = (await promisify(gunzip)(await blobs.get(hash))).toString();
  return text
    .split("\n")
    .slice(0, -1)
    .map((line) => schema.parse(JSON.parse(line)));
}

/** Gzip files joined end to end are one gzip file. */
export async function joinLines(blobs: BlobStore, hashes: readonly string[]): Promise<string> {
  return blobs.put(Buffer.concat(await Promise.all(hashes.map((hash) => blobs.get(hash)))));
}

export function putJson(blobs: BlobStore, value: unknown): Promise<string> {
  return putLines(blobs, [value]);
}

export async function getJson<T>(blobs: BlobStore, hash: string, schema: z.ZodType<T>): Promise<T> {
  const [value] = await getLines(blobs, hash, schema);
  if (value === undefined) throw new Error(`Blob ${hash} is empty`);
  return value;
}
