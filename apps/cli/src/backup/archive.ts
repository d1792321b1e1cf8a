import { createHash } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { InputError, messageOf } from "@tandem/core/common";
import { sha256 } from "@tandem/db";
import tar from "tar-stream";

// A tar file whose last entry is the hash of all the others, so that no damage or cut goes unseen.

const CHECKSUM = "checksum";

export interface ArchiveEntry {
  name: string;
  content: Uint8Array;
  /** The SHA-256 of `content`. */
  hash: string;
}

export type AddEntry = (name: string, content: Uint8Array, hash?: string) => Promise<void>;

const lineOf = (hash: string, name: string): string => `${hash}  ${name}\n`;

/** Writes a new file that only this user can read. It holds one entry in memory at a time. */
export async function writeArchive<T>(
  file: string,
  fill: (add: AddEntry) => Promise<T>,
): Promise<T> {
  const pack = tar.pack();
  const checksum = createHash("sha256");
  const add: AddEntry = (name, content, hash = sha256(content)) =>
    new Promise((resolve, reject) => {
      checksum.update(lineOf(hash, name));
      const bytes = Buffer.from(content.buffer, content.byteOffset, content.length);
      pack
        .entry({ name, mode: 0o600 }, bytes, (error) => (error ? reject(error) : resolve()))
        .on("error", reject);
    });
  const output = createWriteStream(file, { flags: "wx", mode: 0o600, flush: true });
  let diskError: unknown;
  output.on("error", (error) => {
    if ("syscall" in error) diskError = error;
  });
  const closed = new Promise<void>((resolve) => output.on("close", resolve));
  const written = pipeline(pack, output);
  // It is awaited below, which may be long after it has failed.
  written.catch(() => undefined);
  try {
    const result = await fill(add);
    await add(CHECKSUM, Buffer.from(checksum.copy().digest("hex")));
    pack.finalize();
    await written;
    return result;
  } catch (error) {
    output.destroy();
    throw diskError ?? error;
  } finally {
    await closed;
  }
}

export class DamagedArchiveError extends Error {
  override readonly name = "DamagedArchiveError";
}

/** Throws `DamagedArchiveError`, at the latest after the last entry. */
export async function* readArchive(
  file: string,
  onRead: (bytes: number) => void,
): AsyncGenerator<ArchiveEntry> {
  const input = createReadStream(file, { highWaterMark: 2 ** 20 });
  const extract = tar.extract();
  input.on("error", (error) => extract.destroy(error)).pipe(extract);
  const checksum = createHash("sha256");
  let isWhole = false;
  try {
    for await (const entry of extract) {
      const { name, type } = entry.header;
      if (type !== "file" || isWhole) throw new Error(`${JSON.stringify(name)} does not belong`);
      const content = await buffer(entry);
      onRead(input.bytesRead);
      if (name === CHECKSUM) {
        isWhole = content.toString() === checksum.digest("hex");
        if (!isWhole) throw new Error("its contents do not match its checksum");
        continue;
      }
      const hash = sha256(content);
      checksum.update(lineOf(hash, name));
      yield { name, content, hash };
    }
  } catch (error) {
    if (error instanceof Error && "syscall" in error) throw InputError.at(file, error.message);
    const isCut = messageOf(error) === "Unexpected end of data";
    if (!isCut) throw new DamagedArchiveError(messageOf(error));
  } finally {
    input.destroy();
  }
  if (!isWhole) throw new DamagedArchiveError("it ends too soon, as a copy that was cut off does");
}
