import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { hashJson, sha256 } from "@tandem/db";

/** Hashes the names and contents of files. It reads one again only when its metadata has changed. */
export class FolderHash {
  private readonly known = new Map<string, { stamp: string; hash: string }>();

  /** `ignored` is tried on the name of each file and folder. */
  constructor(private readonly ignored: RegExp) {}

  /** `paths` are files or folders within `root`, whose own place does not count. */
  of(root: string, paths: readonly string[]): string {
    return hashJson(paths.flatMap((path) => this.list(root, path)));
  }

  private list(root: string, path: string): [path: string, hash: string][] {
    const file = join(root, path);
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats) return [];
    if (stats.isDirectory()) {
      return readdirSync(file)
        .filter((name) => !this.ignored.test(name))
        .sort()
        .flatMap((name) => this.list(root, join(path, name)));
    }
    // No program can set ctime back, as a copy does with mtime.
    const stamp = `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
    const known = this.known.get(file);
    const hash = known?.stamp === stamp ? known.hash : sha256(readFileSync(file));
    this.known.set(file, { stamp, hash });
    return [[path, hash]];
  }
}
