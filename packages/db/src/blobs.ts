import { randomUUID } from "node:crypto";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import type { z } from "zod";
import { sha256 } from "./hash.ts";

export const BLOB_HASH = /^[0-9a-f]{64}$/;

export class MissingBlobError extends Error {
  override readonly name = "MissingBlobError";
}

/** Screenshots, weights and large documents, each stored under the SHA-256 of its bytes. */
export interface BlobStore {
  put(content: Uint8Array): Promise<string>;
  get(hash: string): Promise<Uint8Array<ArrayBuffer>>;
}

export class FolderBlobStore implements BlobStore {
  constructor(private readonly folder: string) {}

  async put(content: Uint8Array): Promise<string> {
    const hash = sha256(content);
    const path = this.pathOf(hash);
    const draft = `${path}.${randomUUID()}.draft`;
    await mkdir(dirname(path), { recursive: true });
    try {
      await writeFile(draft, content);
      await rename(draft, path);
    } catch (error) {
      await rm(draft, { force: true });
      throw error;
    }
    return hash;
  }

  async get(hash: string): Promise<Uint8Array<ArrayBuffer>> {
    try {
      return await readFile(this.pathOf(hash));
    } catch (error) {
      if (!(error instanceof Error && "code" in error && error.code === "ENOENT")) throw error;
      throw new MissingBlobError(`Blob ${hash} is missing from ${this.folder}`);
    }
  }

  private pathOf(hash: string): string {
    if (!BLOB_HASH.test(hash)) throw new MissingBlobError("A blob's name is a SHA-256 hash");
    return join(this.folder, hash.slice(0, 2), hash);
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
