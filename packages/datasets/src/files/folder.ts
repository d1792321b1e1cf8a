import { createReadStream, type Dirent } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { isAbsolute, join, posix, relative, sep } from "node:path";
import { errorCode, InputError } from "@tandem/core/common";
import { limits } from "./limits.ts";
import type { Chunks } from "./streams.ts";
import { explainPathError } from "./system-error.ts";
import { type FileTree, isHidden, type TreeFile, tooManyEntries } from "./tree.ts";

export async function* streamFile(path: string, name = path): Chunks {
  try {
    yield* createReadStream(path);
  } catch (error) {
    throw explainPathError(name, error);
  }
}

export function diskFile(onDisk: string, file: Pick<TreeFile, "path" | "name" | "size">): TreeFile {
  return { ...file, stream: () => streamFile(onDisk, file.name), pathOnDisk: async () => onDisk };
}

export class Folder implements FileTree {
  /** Kept, so that looking for a million missing screenshots asks the disk nothing. */
  private readonly listings = new Map<string, Map<string, Dirent>>();

  private constructor(
    private readonly name: string,
    private readonly root: string,
  ) {}

  static async open(path: string): Promise<Folder> {
    return new Folder(path, await realpath(path));
  }

  async list(): Promise<string[]> {
    const paths: string[] = [];
    const folders = ["."];
    for (const folder of folders) {
      for (const [name, entry] of await this.listing(folder)) {
        if (!isHidden(name)) (entry.isDirectory() ? folders : paths).push(posix.join(folder, name));
      }
      if (paths.length + folders.length > limits.entries) throw tooManyEntries(this.name);
    }
    return paths;
  }

  async find(path: string): Promise<TreeFile | undefined> {
    let reached = ".";
    for (const segment of path.split("/")) {
      if (!(this.listings.get(reached) ?? (await this.listing(reached))).has(segment))
        return undefined;
      reached = reached === "." ? segment : `${reached}/${segment}`;
    }
    const onDisk = await this.follow(path);
    if (onDisk === undefined) return undefined;
    const stats = await stat(onDisk);
    if (!stats.isFile()) return undefined;
    return diskFile(onDisk, { path, name: join(this.name, path), size: stats.size });
  }

  async close(): Promise<void> {
    this.listings.clear();
  }

  private async listing(folder: string): Promise<Map<string, Dirent>> {
    const onDisk = await this.follow(folder);
    const entries = onDisk
      ? await readdir(onDisk, { withFileTypes: true }).catch((error: unknown) => {
          if (errorCode(error) === "ENOTDIR") return [];
          throw explainPathError(join(this.name, folder), error);
        })
      : [];
    const listing = new Map(entries.map((entry) => [entry.name, entry]));
    this.listings.set(folder, listing);
    return listing;
  }

  /** Where a path leads once links are followed, or nothing for a link to nowhere. */
  private async follow(path: string): Promise<string | undefined> {
    const name = join(this.name, path);
    const target = await realpath(join(this.root, path)).catch((error: unknown) => {
      if (errorCode(error) === "ENOENT") return undefined;
      throw explainPathError(name, error);
    });
    const way = relative(this.root, target ?? this.root);
    if (way.split(sep)[0] === ".." || isAbsolute(way)) {
      throw InputError.at(
        name,
        "is a link that leads outside the dataset's folder. Put a copy in its place.",
      );
    }
    return target;
  }
}
