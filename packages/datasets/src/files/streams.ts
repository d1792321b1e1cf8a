import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { decoderFor, errorCode, InputError } from "@tandem/core/common";
import { expandsTooFar, limits } from "./limits.ts";
import { brokenGzip, brokenUtf16, isGzip, tooLarge } from "./text.ts";

export type Chunks = AsyncIterable<Buffer>;

const GUNZIP_CHUNK_BYTES = 64 * 1024;

/** A stream's first `length` bytes or more, and the whole stream to read in its place. */
export async function peek(chunks: Chunks, length: number): Promise<[head: Buffer, all: Chunks]> {
  const iterator = chunks[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  while (head.length < length) {
    const next = await iterator.next();
    if (next.done) break;
    head = Buffer.concat([head, next.value]);
  }
  async function* all(): Chunks {
    try {
      yield head;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return [head, all()];
}

/** Reports how many bytes have passed so far. */
export async function* counted(chunks: Chunks, onProgress: (bytes: number) => void): Chunks {
  let bytes = 0;
  for await (const chunk of chunks) {
    bytes += chunk.length;
    onProgress(bytes);
    yield chunk;
  }
}

export async function collect(chunks: Chunks, name: string, mostBytes: number): Promise<Buffer> {
  const parts: Buffer[] = [];
  const bounded = counted(chunks, (bytes) => {
    if (bytes > mostBytes) throw tooLarge(name, mostBytes);
  });
  for await (const chunk of bounded) parts.push(chunk);
  return Buffer.concat(parts);
}

export function expansionError(name: string): InputError {
  return InputError.at(
    name,
    `expands to more than the limit of ${limits.expansion} times its size. Unpack it first.`,
  );
}

/** Gunzips a stream that starts as gzip, whatever its name. */
export async function* decompressed(chunks: Chunks, name: string): Chunks {
  const [head, all] = await peek(chunks, 2);
  if (!isGzip(head)) return yield* all;

  const gunzip = createGunzip({ chunkSize: GUNZIP_CHUNK_BYTES });
  // A failure destroys `gunzip` with its error, which the loop below then throws.
  pipeline(Readable.from(all, { objectMode: false }), gunzip, () => {});
  try {
    yield* counted(gunzip, (expanded) => {
      if (expandsTooFar(gunzip.bytesWritten, expanded)) throw expansionError(name);
    });
  } catch (error) {
    throw errorCode(error).startsWith("Z_") ? brokenGzip(name, error) : error;
  }
}

/** Converts UTF-16, and passes anything else through. */
export async function* asUtf8(chunks: Chunks, name: string): Chunks {
  const [head, all] = await peek(chunks, 2);
  const decoder = decoderFor(head);
  if (decoder.encoding === "utf-8") return yield* all;
  try {
    for await (const chunk of all) yield Buffer.from(decoder.decode(chunk, { stream: true }));
    decoder.decode();
  } catch (error) {
    throw errorCode(error) === "ERR_ENCODING_INVALID_ENCODED_DATA" ? brokenUtf16(name) : error;
  }
}
