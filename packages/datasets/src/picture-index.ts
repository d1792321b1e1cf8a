import { posix } from "node:path";
import { groupBy, InputError } from "@tandem/core/common";
import { limits } from "./files/limits.ts";
import { type FileTree, type TreeFile, tooManyEntries } from "./files/tree.ts";
import { Zip } from "./files/zip.ts";

export const IMAGE_FOLDERS = ["images", "screenshots", "screenspot_imgs", "screenspotv2_image"];
const PICTURE = /\.(png|jpe?g|webp)$/i;

/**
 * The pictures of a folder or an archive that lie deeper than its records say: below an image
 * folder, or in a zip within it. The path of one in a zip goes on from the zip's, as `a.zip/b.png`.
 */
export class PictureIndex {
  /** By their paths. */
  private readonly archives = new Map<string, Zip>();
  private entries = 0;
  private byName: Promise<Map<string, string[]>> | undefined;

  /** `onFile` is told of a file only once a picture is looked for in it. */
  constructor(
    private readonly tree: FileTree,
    private readonly onFile?: (file: TreeFile) => void,
  ) {}

  /** Returns the paths in it. */
  async addArchive(path: string): Promise<string[]> {
    const file = await this.tree.find(path);
    if (!file) throw InputError.at(path, "is a link to nothing, or not a plain file.");
    const archive = await Zip.open(await file.pathOnDisk(), file.name);
    const paths = await archive.list();
    this.entries += paths.length;
    if (this.entries <= limits.entries) {
      this.archives.set(path, archive);
      return paths;
    }
    await archive.close();
    throw tooManyEntries(file.name);
  }

  /** Those whose paths end most like these names. A folder that is named must be the picture's own. */
  async endingWith(names: readonly string[]): Promise<TreeFile[]> {
    const namesakes = await this.named(names.at(-1) ?? "");
    for (let length = names.length; length >= Math.min(2, names.length); length--) {
      const tail = `/${names.slice(-length).join("/")}`;
      const paths = namesakes.filter((path) => path.endsWith(tail));
      if (paths.length > 0) return this.files(paths);
    }
    return [];
  }

  /** Those that unpacking their zip would put at this path, in place or in a folder of its name. */
  async unpackedTo(wanted: string): Promise<TreeFile[]> {
    const places = (path: string): string[] => [
      path.replace(/[^/]+\.zip\//i, ""),
      path.replace(/\.zip\//i, "/"),
    ];
    const namesakes = this.archives.size > 0 ? await this.named(posix.basename(wanted)) : [];
    return this.files(namesakes.filter((path) => places(path).includes(wanted)));
  }

  async close(): Promise<void> {
    for (const archive of this.archives.values()) await archive.close();
  }

  private async named(name: string): Promise<string[]> {
    this.byName ??= this.list().then((paths) => groupBy(paths, (path) => posix.basename(path)));
    return (await this.byName).get(name) ?? [];
  }

  private async list(): Promise<string[]> {
    const paths = (await this.tree.list()).filter((path) =>
      path.split("/").some((name) => IMAGE_FOLDERS.includes(name)),
    );
    for (const [path, archive] of this.archives) {
      for (const entry of await archive.list()) paths.push(`${path}/${entry}`);
    }
    return paths.filter((path) => PICTURE.test(path));
  }

  /** Two are enough to show that a name is ambiguous. */
  private async files(paths: readonly string[]): Promise<TreeFile[]> {
    const files: TreeFile[] = [];
    for (const path of paths.slice(0, 2)) {
      const zip = [...this.archives.keys()].find((zip) => path.startsWith(`${zip}/`));
      const outer = await this.tree.find(zip ?? path);
      if (outer) this.onFile?.(outer);
      const file = zip ? await this.archives.get(zip)?.find(path.slice(zip.length + 1)) : outer;
      if (file) files.push({ ...file, path });
    }
    return files;
  }
}
