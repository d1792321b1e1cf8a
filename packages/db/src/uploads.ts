import { constants } from "node:fs";
import { mkdir, open, readdir, rename, rm, stat, utimes } from "node:fs/promises";
import { dirname, join, relative, sep } from "node:path";
import { errorCode, InputError } from "@tandem/core/common";
import { innerPathSchema } from "@tandem/core/experiments";

interface ReceivedFile {
  path: string;
  /** The bytes that have arrived. */
  size: number;
  complete: boolean;
}

interface Piece {
  path: string;
  /** Where in the file the piece starts. */
  offset: number;
  /** The whole file's. Without it, the piece is the file's last. */
  size?: number;
  /** Is shown the whole file on disk. One that it rejects is dropped, and starts again. */
  accepts?(file: string): Promise<boolean>;
}

type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

const CLASHES = ["EEXIST", "EISDIR", "ENOTDIR"];

/** Files that arrive piece by piece. One enters `files` only when it is whole. */
export class Upload {
  readonly files: string;
  private readonly parts: string;

  constructor(readonly folder: string) {
    this.files = join(folder, "files");
    this.parts = join(folder, "parts");
  }

  /** Sending a piece twice does no harm. */
  async receive(piece: Piece, chunks: Chunks): Promise<ReceivedFile> {
    const { path, offset, size } = piece;
    const known = await this.describe(path);
    if (offset > 0 && known.complete && known.size === size) return known;
    const arrived = (await sizeOf(join(this.parts, path))) ?? 0;
    if (offset > arrived) {
      throw InputError.at("offset", `only ${arrived} bytes of ${path} have arrived.`);
    }
    try {
      return await this.write(piece, chunks);
    } catch (error) {
      // Another request has finished this file, or removed the upload, in the meantime.
      if (errorCode(error) === "ENOENT") return this.describe(path);
      if (!CLASHES.includes(errorCode(error))) throw error;
      throw InputError.at("path", `${path} would make one name both a file and a folder.`);
    }
  }

  /** Of whole and unfinished files, sorted. */
  async paths(): Promise<string[]> {
    return [...new Set([...(await walk(this.files)), ...(await walk(this.parts))])].sort();
  }

  async describe(path: string): Promise<ReceivedFile> {
    const whole = await sizeOf(join(this.files, innerPathSchema.parse(path)));
    const size = whole ?? (await sizeOf(join(this.parts, path))) ?? 0;
    return { path, size, complete: whole !== undefined };
  }

  /** The paths of its files. Throws `InputError` if there are none, or one is unfinished. */
  async wholePaths(): Promise<string[]> {
    const whole = new Set(await walk(this.files));
    const unfinished = (await walk(this.parts)).find((path) => !whole.has(path));
    if (unfinished) throw InputError.at("upload", `only a part of ${unfinished} has arrived.`);
    if (whole.size === 0) throw InputError.at("upload", "holds no files. Each is used only once.");
    return [...whole];
  }

  async moveTo({ folder }: Upload): Promise<void> {
    await mkdir(dirname(folder), { recursive: true });
    await rename(this.folder, folder);
  }

  remove(): Promise<void> {
    return rm(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }

  private async write(
    { path, offset, size, accepts }: Piece,
    chunks: Chunks,
  ): Promise<ReceivedFile> {
    const part = join(this.parts, path);
    await mkdir(dirname(part), { recursive: true });
    // The folder's time tells an abandoned upload from a slow one.
    await utimes(this.folder, new Date(), new Date());
    const file = await open(part, constants.O_WRONLY | constants.O_CREAT);
    let end = offset;
    try {
      for await (const chunk of chunks) {
        if (size !== undefined && end + chunk.length > size) {
          throw InputError.at("size", `more than ${size} bytes of ${path} were sent.`);
        }
        for (let written = 0; written < chunk.length; ) {
          written += (await file.write(chunk, written, undefined, end + written)).bytesWritten;
        }
        end += chunk.length;
      }
      if (end < (size ?? 0)) return { path, size: end, complete: false };
      await file.truncate(end);
    } finally {
      await file.close();
    }
    if (accepts && !(await accepts(part))) {
      await rm(part);
      return { path, size: 0, complete: false };
    }
    await mkdir(dirname(join(this.files, path)), { recursive: true });
    await rename(part, join(this.files, path));
    return { path, size: end, complete: true };
  }
}

/** A folder of uploads, each under a name that the lab has made. */
export class Uploads {
  constructor(private readonly folder: string) {}

  open(name: string): Upload {
    return new Upload(join(this.folder, innerPathSchema.parse(name)));
  }

  async list(): Promise<{ name: string; idleMs: number }[]> {
    const found = [];
    for (const name of (await readdir(this.folder).catch(absent)) ?? []) {
      const stats = await stat(join(this.folder, name)).catch(absent);
      if (stats) found.push({ name, idleMs: Date.now() - stats.mtimeMs });
    }
    return found;
  }
}

function absent(error: unknown): undefined {
  if (["ENOENT", "ENOTDIR"].includes(errorCode(error))) return undefined;
  throw error;
}

async function sizeOf(path: string): Promise<number | undefined> {
  const stats = await stat(path).catch(absent);
  return stats?.isFile() ? stats.size : undefined;
}

async function walk(root: string): Promise<string[]> {
  const entries = await readdir(root, { recursive: true, withFileTypes: true }).catch(absent);
  return (entries ?? [])
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => relative(root, join(parentPath, name)).replaceAll(sep, "/"));
}
