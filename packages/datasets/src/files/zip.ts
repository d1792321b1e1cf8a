import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { InputError, messageOf } from "@tandem/core/common";
import crc32 from "crc-32";
import { type Entry, openPromise, type ZipFile } from "yauzl";
import { expandsTooFar, limits } from "./limits.ts";
import { type Chunks, expansionError } from "./streams.ts";
import { type FileTree, isHidden, resolveInside, type TreeFile, tooManyEntries } from "./tree.ts";

const FILE_TYPE_MASK = 0o170000;
const SYMBOLIC_LINK = 0o120000;

export function isZip(head: Buffer): boolean {
  return ["PK\x03\x04", "PK\x05\x06"].includes(head.toString("latin1", 0, 4));
}

/** Read in place. An entry's name never becomes a path on disk. */
export class Zip implements FileTree {
  private readonly entries = new Map<string, Entry>();
  private unpacked: { entry: Entry; folder: string } | undefined;

  private constructor(
    private readonly name: string,
    private readonly archive: ZipFile,
  ) {}

  static async open(path: string, name = path): Promise<Zip> {
    let archive: ZipFile | undefined;
    try {
      archive = await openPromise(path, { autoClose: false });
      const zip = new Zip(name, archive);
      await zip.readEntries();
      return zip;
    } catch (error) {
      archive?.close();
      throw brokenZip(name, error);
    }
  }

  async list(): Promise<string[]> {
    return [...this.entries.keys()].filter((path) => !path.split("/").some(isHidden));
  }

  async find(path: string): Promise<TreeFile | undefined> {
    const entry = this.entries.get(path);
    if (!entry) return undefined;
    const name = `${this.name}/${path}`;
    return {
      path,
      name,
      size: entry.uncompressedSize,
      stream: () => this.stream(entry, name),
      pathOnDisk: () => this.unpack(entry, name),
    };
  }

  async close(): Promise<void> {
    this.archive.close();
    await this.discardUnpacked();
  }

  private async readEntries(): Promise<void> {
    if (this.archive.entryCount > limits.entries) throw tooManyEntries(this.name);
    let expanded = 0;
    for await (const entry of this.archive.eachEntry()) {
      if (entry.fileName.endsWith("/")) continue;
      const refuse = (cause: string): InputError =>
        InputError.at(`${this.name}/${entry.fileName}`, cause);
      const path = resolveInside(".", entry.fileName);
      if (path === undefined) throw refuse("leads outside the archive.");
      if (this.entries.has(path)) throw refuse("is in the archive twice.");
      if (entry.isEncrypted())
        throw refuse("is protected by a password. Unpack the archive first.");
      if (((entry.externalFileAttributes >>> 16) & FILE_TYPE_MASK) === SYMBOLIC_LINK) {
        throw refuse("is a symbolic link, which an archive may not hold.");
      }
      // The library holds each entry to its stated size, so the stated sizes can be trusted.
      expanded += entry.uncompressedSize;
      if (expandsTooFar(this.archive.fileSize, expanded)) throw expansionError(this.name);
      this.entries.set(path, entry);
    }
  }

  private async *stream(entry: Entry, name: string): Chunks {
    let checksum = 0;
    try {
      for await (const chunk of await this.archive.openReadStreamPromise(entry)) {
        checksum = crc32.buf(chunk, checksum);
        yield chunk;
      }
    } catch (error) {
      throw brokenZip(name, error);
    }
    if (checksum >>> 0 !== entry.crc32)
      throw InputError.at(name, "is damaged: its checksum does not match.");
  }

  /** Only the latest file is kept, so that the disk never holds a whole second copy. */
  private async unpack(entry: Entry, name: string): Promise<string> {
    if (this.unpacked?.entry === entry) return join(this.unpacked.folder, "entry");
    await this.discardUnpacked();
    const folder = await mkdtemp(join(tmpdir(), "tandem-zip-"));
    try {
      await writeFile(join(folder, "entry"), this.stream(entry, name));
    } catch (error) {
      await rm(folder, { recursive: true });
      throw error;
    }
    this.unpacked = { entry, folder };
    return join(folder, "entry");
  }

  private async discardUnpacked(): Promise<void> {
    if (this.unpacked) await rm(this.unpacked.folder, { recursive: true, force: true });
    this.unpacked = undefined;
  }
}

function brokenZip(name: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  return InputError.at(name, `cannot be read as a zip archive (${messageOf(error)}).`);
}
