import { posix } from "node:path";
import { InputError } from "@tandem/core/common";
import type { Size } from "@tandem/core/gui";
import { encodePng, imageSize, type RawImage, refuseHugeImage } from "./files/image.ts";
import { limits } from "./files/limits.ts";
import { collect } from "./files/streams.ts";
import { tooLarge } from "./files/text.ts";
import { type FileTree, readHead, resolveInside, type TreeFile } from "./files/tree.ts";
import { IMAGE_FOLDERS, type PictureIndex } from "./picture-index.ts";

export interface Screenshot extends Size {
  /** From the dataset's folder, when the image is a file of its own. */
  path?: string;
  /** PNG, JPEG or WebP. */
  bytes(): Promise<Uint8Array>;
}

const HEADER_BYTES = 4096;
/** How many of a published path's last names are tried. */
const LONGEST_TAIL = 4;

/** Finds the screenshots of one data file. One that cannot be had is a warning. */
export class Screenshots {
  private readonly folder: string;
  private readonly likelyFolders: string[];

  constructor(
    private readonly tree: FileTree,
    private readonly pictures: PictureIndex | undefined,
    private readonly dataPath: string,
    private readonly warn: (message: string, place: string) => void,
  ) {
    this.folder = posix.dirname(dataPath);
    const around = new Set([this.folder, posix.dirname(this.folder), "."]);
    this.likelyFolders = [...around].flatMap((folder) =>
      [".", ...IMAGE_FOLDERS].map((name) => posix.join(folder, name)),
    );
  }

  /** For a first pass over a file, after which the second would warn again. */
  withoutWarnings(): Screenshots {
    return new Screenshots(this.tree, this.pictures, this.dataPath, () => {});
  }

  /** A path relative to the data file. */
  async at(reference: string, place: string): Promise<Screenshot | undefined> {
    const path = resolveInside(this.folder, reference);
    if (path === undefined) throw leadsOutside(reference, place);
    const file = await this.tree.find(path);
    return file
      ? this.ofFile(file, place)
      : this.only(await this.pictures?.unpackedTo(path), place);
  }

  /** Published files hold their authors' own paths, so only a path's end is looked for. */
  async near(reference: string | undefined, place: string): Promise<Screenshot | undefined> {
    const names = (reference ?? "").split(/[\\/]/).filter((name) => !/^\.*$/.test(name));
    if (names.length === 0) return this.only([], place);
    if (!/\.\w{3,4}$/.test(reference ?? "")) names.push(`${names.pop()}.png`);
    for (let length = Math.min(names.length, LONGEST_TAIL); length > 0; length--) {
      const tail = names.slice(-length).join("/");
      for (const folder of this.likelyFolders) {
        const file = await this.tree.find(folder === "." ? tail : `${folder}/${tail}`);
        if (file) return this.ofFile(file, place);
      }
    }
    return this.only(await this.pictures?.endingWith(names.slice(-LONGEST_TAIL)), place);
  }

  /** Bytes in the record itself, or a path as `near` takes it. */
  async from(
    source: Uint8Array | string | undefined,
    place: string,
  ): Promise<Screenshot | undefined> {
    if (!(source instanceof Uint8Array)) return this.near(source, place);
    const size = this.checked(imageSize(source), place);
    return size && { ...size, bytes: async () => source };
  }

  raw(image: RawImage, place: string): Screenshot {
    refuseHugeImage(image, place);
    return { width: image.width, height: image.height, bytes: () => encodePng(image) };
  }

  private async ofFile(file: TreeFile, place: string): Promise<Screenshot | undefined> {
    if (file.size > limits.imageBytes) throw tooLarge(`${place} (${file.path})`, limits.imageBytes);
    const bytes = (): Promise<Buffer> => collect(file.stream(), file.name, limits.imageBytes);
    // A JPEG's size can stand behind any amount of metadata.
    const stated = imageSize(await readHead(file, HEADER_BYTES)) ?? imageSize(await bytes());
    const size = this.checked(stated, `${place} (${file.path})`);
    return size && { ...size, path: file.path, bytes };
  }

  private checked(size: Size | undefined, place: string): Size | undefined {
    if (size) refuseHugeImage(size, place);
    else this.warn("Screenshots left out because they are not PNG, JPEG or WebP", place);
    return size;
  }

  private async only(
    [file, rival]: TreeFile[] = [],
    place: string,
  ): Promise<Screenshot | undefined> {
    if (file && !rival) return this.ofFile(file, place);
    if (file && rival) {
      const where = `${place} (${file.path} and ${rival.path})`;
      this.warn("Screenshots left out because several files have their name", where);
    } else this.warn("Steps whose screenshot is missing", place);
    return undefined;
  }
}

function leadsOutside(reference: string, place: string): InputError {
  const shown = JSON.stringify(reference.slice(0, 200));
  return InputError.at(
    place,
    `the image path ${shown} must be relative, and stay inside the dataset's folder.`,
  );
}
