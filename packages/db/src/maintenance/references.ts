import { Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import type { BlobStore } from "../blobs.ts";
import { sha256 } from "../hash.ts";

const HASH_LENGTH = 64;
const HEX_RUN = /[0-9a-f]{64,}/g;
/** What precedes a screenshot's hash. Most blobs are those, and they name nothing. */
const IMAGE_FIELD = '"image":"';
const SLICE_BYTES = 2 ** 20;
const READS_AT_ONCE = 8;

export class DamagedBlobError extends Error {
  override readonly name = "DamagedBlobError";
}

/**
 * Finds the blobs that are in use. It knows no table or field: a blob is in use if its hash is
 * written anywhere in a text that it is shown, or in another blob that is in use.
 */
export class BlobReferences {
  private readonly unread: string[] = [];
  private readonly states = new Map<string, "image" | "searched">();

  constructor(
    private readonly blobs: BlobStore,
    private readonly stored: { has(hash: string): boolean },
  ) {}

  has(hash: string): boolean {
    return this.states.has(hash);
  }

  /** Keeps this blob, and whatever it names. */
  keep(hash: string): void {
    if (this.states.get(hash) === "searched") return;
    this.states.set(hash, "searched");
    this.unread.push(hash);
  }

  search(text: string): void {
    for (const { 0: run, index } of text.matchAll(HEX_RUN)) {
      // A hash may follow other digits, as it does the escape \u001f.
      for (let start = 0; start + HASH_LENGTH <= run.length; start++) {
        const found = run.slice(start, start + HASH_LENGTH);
        if (!this.stored.has(found) || this.states.get(found) === "searched") continue;
        // A copy, since a slice would keep the whole text in memory.
        const hash = Buffer.from(found).toString();
        if (text.endsWith(IMAGE_FIELD, index + start)) this.states.set(hash, "image");
        else this.keep(hash);
      }
    }
  }

  /** Searches the kept blobs, then those that they name, until none is left. */
  async follow(signal?: AbortSignal): Promise<void> {
    while (this.unread.length > 0) {
      signal?.throwIfAborted();
      await Promise.all(this.unread.splice(-READS_AT_ONCE).map((hash) => this.searchBlob(hash)));
    }
  }

  private async searchBlob(hash: string): Promise<void> {
    const content = await this.blobs.get(hash);
    if (sha256(content) !== hash) {
      throw new DamagedBlobError(
        `Blob ${hash} is damaged, so what it names is unknown. Put it back from a backup, or delete it.`,
      );
    }
    const isGzip = content[0] === 0x1f && content[1] === 0x8b;
    const slices = Readable.from(slicesOf(content));
    const chunks: AsyncIterable<Buffer> = isGzip ? slices.pipe(createGunzip()) : slices;
    let tail = "";
    for await (const chunk of chunks) {
      const text = tail + chunk.toString("latin1");
      this.search(text);
      tail = text.slice(-(IMAGE_FIELD.length + HASH_LENGTH - 1));
    }
  }
}

function* slicesOf({ buffer, byteOffset, length }: Uint8Array): Generator<Buffer> {
  for (let start = 0; start < length; start += SLICE_BYTES) {
    yield Buffer.from(buffer, byteOffset + start, Math.min(SLICE_BYTES, length - start));
  }
}
