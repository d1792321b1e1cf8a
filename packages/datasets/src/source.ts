import { basename, resolve } from "node:path";
import { InputError } from "@tandem/core/common";
import type { Step } from "@tandem/core/gui";
import type { OfflineProtocolName } from "@tandem/core/scoring";
import type { Detected } from "./detect.ts";
import { isIntact } from "./files/image.ts";
import { readRecords } from "./files/records.ts";
import type { FileTree, TreeFile } from "./files/tree.ts";
import { FingerprintSet } from "./fingerprint-set.ts";
import type { FileContext, RawStep } from "./format.ts";
import { type FormatName, formats } from "./formats.ts";
import type { PictureIndex } from "./picture-index.ts";
import { Screenshots } from "./screenshots.ts";
import { SplitLists } from "./splits.ts";
import type { Warnings, WarningTally } from "./warnings.ts";

export interface DataFile {
  /** From the dataset's folder, with forward slashes. */
  path: string;
  size: number;
}

export interface ReadOptions {
  /** Whether to load screenshots, and leave out damaged ones. Their sizes are read either way. */
  images?: boolean;
  /** For `read`: this many first steps are checked, but neither given nor warned of. */
  skip?: number;
  /** Called with the bytes read so far: of the file for `read`, of all files for `steps`. */
  onProgress?: (bytes: number) => void;
}

export interface SourceStep {
  /** `screen.image` is set only for an image file that exists, as a path from the dataset's folder. */
  step: Step;
  /** PNG, JPEG or WebP. */
  image?: Uint8Array;
}

interface PlacedDraft extends RawStep {
  place: string;
}

export interface SourceParts extends Detected {
  tree: FileTree;
  /** Unset for a single file, around which may lie anything. */
  pictures: PictureIndex | undefined;
  /** The folder or archive that the user named. Unset for a single file. */
  rootPath: string | undefined;
  warnings: Warnings;
}

/** An open dataset. Files and their steps come in the same order every time. */
export class DatasetSource {
  readonly format: FormatName;
  readonly defaultProtocol: OfflineProtocolName;
  readonly files: readonly DataFile[];

  private readonly treeFiles: Map<string, TreeFile>;
  private readonly splitLists: SplitLists;
  private readonly keys = new FingerprintSet();
  /** How many of each file's steps are in `keys`, so that a second reading is no duplicate. */
  private readonly stepsSeen = new Map<TreeFile, number>();

  constructor(private readonly parts: SourceParts) {
    this.format = parts.format;
    this.defaultProtocol = formats[parts.format].defaultProtocol;
    this.files = parts.files.map(({ path, size }) => ({ path, size }));
    this.treeFiles = new Map(parts.files.map((file) => [file.path, file]));
    this.splitLists = new SplitLists(parts.tree, formats[parts.format]);
  }

  /** A duplicate is found among the files that this source has read, so not in skipped ones. */
  async *read({ path }: DataFile, options: ReadOptions = {}): AsyncGenerator<SourceStep> {
    const file = this.treeFiles.get(path);
    if (!file) throw new RangeError(`${path} is not one of the dataset's files`);
    const seenBefore = this.stepsSeen.get(file) ?? 0;
    const { skip = 0 } = options;
    const warnedOf = Math.max(seenBefore, skip);
    let count = 0;
    const warn: FileContext["warn"] = (message, place) => {
      if (count >= warnedOf) this.parts.warnings.add(message, place);
    };

    for await (const { step, screenshot, place } of this.drafts(file, warn, options.onProgress)) {
      if (++count > seenBefore) {
        if (!this.keys.add(`${step.index} ${step.episode}`))
          await this.refuseDuplicate(step, place, file);
        this.stepsSeen.set(file, count);
      }
      if (count <= skip) continue;
      if (!screenshot) {
        yield { step };
        continue;
      }
      const { width = screenshot.width, height = screenshot.height } = step.screen ?? {};
      if (count > warnedOf && (width !== screenshot.width || height !== screenshot.height)) {
        warn("Steps whose screenshot differs in size from their screen", place);
      }
      step.screen = { ...step.screen, width, height };
      const image = options.images ? await screenshot.bytes() : undefined;
      if (image && !(await isIntact(image))) {
        const where = screenshot.path ? `${place} (${screenshot.path})` : place;
        if (count > warnedOf) warn("Screenshots left out because they are damaged", where);
        yield { step };
        continue;
      }
      if (screenshot.path) step.screen.image = screenshot.path;
      yield image ? { step, image } : { step };
    }
  }

  async *steps({ images, onProgress }: ReadOptions = {}): AsyncGenerator<SourceStep> {
    let done = 0;
    for (const file of this.files) {
      yield* this.read(file, { images, onProgress: (bytes) => onProgress?.(done + bytes) });
      done += file.size;
    }
  }

  /** About all that has been read so far, each kind once, with its count. */
  warnings(): string[] {
    return this.parts.warnings.list();
  }

  warningTally(): WarningTally {
    return this.parts.warnings.tally();
  }

  /** For a reading that goes on where an earlier one stopped. */
  restoreWarnings(tally: WarningTally): void {
    this.parts.warnings.restore(tally);
  }

  async close(): Promise<void> {
    await this.parts.pictures?.close();
    await this.parts.tree.close();
  }

  private async *drafts(
    file: TreeFile,
    warn: FileContext["warn"],
    onProgress?: ReadOptions["onProgress"],
  ): AsyncGenerator<PlacedDraft> {
    const { tree, pictures, rootPath } = this.parts;
    const format = formats[this.format];
    const rootNames = rootPath ? [basename(resolve(rootPath)).replace(/\.zip$/i, "")] : [];
    const context: FileContext = {
      name: file.name,
      pathNames: [...file.path.split("/").reverse(), ...rootNames],
      screenshots: new Screenshots(tree, pictures, file.path, warn),
      records: () => readRecords(file),
      warn,
    };
    const label = await this.splitLists.labeller(file.path, context);
    const convert = await format.open(context);
    const { unusedFields } = format;
    for await (const batch of await readRecords(file, { unusedFields, onProgress })) {
      for (const record of batch) {
        const { place } = record;
        for (const { step, screenshot } of await convert(record)) {
          if (step.episode.trim() === "") throw InputError.at(place, "the episode's id is empty.");
          if (step.instruction.trim() === "") warn("Steps with an empty instruction", place);
          yield { step: label(step, place), screenshot, place };
        }
      }
    }
  }

  /** Only hashes are kept, so the first place is found by reading again. None means a collision. */
  private async refuseDuplicate(
    { episode, index }: Step,
    place: string,
    current: TreeFile,
  ): Promise<void> {
    for (const [file, seen] of this.stepsSeen) {
      let count = 0;
      for await (const earlier of this.drafts(file, () => {})) {
        if (++count > seen) break;
        if (earlier.step.episode !== episode || earlier.step.index !== index) continue;
        const advice = file === current ? "" : " If these are two datasets, name only one file.";
        throw InputError.at(
          place,
          `step ${index} of episode ${JSON.stringify(episode)} is already at ${earlier.place}.${advice}`,
        );
      }
    }
  }
}
