import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import type { z } from "zod";
import { sha256 } from "./hash.ts";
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

/** Screenshots, weights and large documents, each stored under the SHA-256 of its bytes. */
export class BlobStore {
  constructor(private readonly objects: ObjectStore) {}

  /** Writes a known blob too, so that `writtenAt` says when it was last wanted. */
  async put(content: Uint8Array): Promise<string> {
    const hash = sha256(content);
    // Waiting for the disk at each screenshot would slow every step.
    await this.objects.write(nameOf(hash), content, { flush: !isImage(content) });
    return hash;
  }

  async get(hash: string): Promise<Uint8Array<ArrayBuffer>> {
    const content = await this.objects.read(nameOf(hash));
    if (!content) throw new MissingBlobError(`Blob ${hash} is missing from ${this.objects.place}`);
    return content;
  }

  async *list(): AsyncIterable<StoredBlob> {
    for await (const { name, ...facts } of this.objects.list("")) {
      const hash = name.slice(3);
      if (BLOB_HASH.test(hash) && name === nameOf(hash)) yield { hash, ...facts };
    }
  }

  /** Returns false if it spared the blob, which was put again at or after `writtenBefore`. */
  async delete(hash: string, writtenBefore?: Date): Promise<boolean> {
    if (writtenBefore) return this.objects.deleteIfOlder(nameOf(hash), writtenBefore);
    await this.objects.delete(nameOf(hash));
    return true;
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
