import { InputError, sum } from "@tandem/core/common";
import { detectFile, detectTree } from "./detect.ts";
import { openPath } from "./files/open-path.ts";
import type { FileTree, TreeFile } from "./files/tree.ts";
import { FingerprintSet } from "./fingerprint-set.ts";
import { type FormatName, toFormatName } from "./formats.ts";
import { PictureIndex } from "./picture-index.ts";
import { DatasetSource } from "./source.ts";
import { Warnings } from "./warnings.ts";

interface OpenOptions {
  /** One of `formatNames`. Detected when unset. */
  format?: string | undefined;
  /** Told of every file that the reading comes to, perhaps more than once. */
  onFile?: (file: TreeFile) => void;
}

function watched(tree: FileTree, onFile: OpenOptions["onFile"]): FileTree {
  return {
    list: () => tree.list(),
    close: () => tree.close(),
    async find(path) {
      const file = await tree.find(path);
      if (file) onFile?.(file);
      return file;
    },
  };
}

/** Opens a file, a folder or a zip archive. The caller closes it. */
export async function openDataset(path: string, options: OpenOptions = {}): Promise<DatasetSource> {
  const format = options.format === undefined ? undefined : toFormatName(options.format);
  const { tree: whole, file } = await openPath(path);
  const tree = watched(whole, options.onFile);
  if (file) options.onFile?.(file);
  const pictures = new PictureIndex(whole, options.onFile);
  try {
    const warnings = new Warnings();
    const detected = await (file
      ? detectFile(file, format)
      : detectTree(tree, path, format, warnings, pictures));
    return new DatasetSource({
      ...detected,
      tree,
      pictures: file ? undefined : pictures,
      rootPath: file ? undefined : path,
      warnings,
    });
  } catch (error) {
    await pictures.close();
    await tree.close();
    throw error;
  }
}

export interface Inspection {
  format: FormatName;
  episodes: number;
  steps: number;
  warnings: string[];
}

export interface InspectOptions extends OpenOptions {
  /** Whether to decode the screenshots too, which finds damaged ones. */
  images?: boolean;
  onProgress?: (fraction: number) => void;
}

/** Reads and checks a whole dataset, keeping none of it. */
export async function inspectDataset(
  path: string,
  { images, onProgress, ...options }: InspectOptions = {},
): Promise<Inspection> {
  const source = await openDataset(path, options);
  try {
    const episodes = new FingerprintSet();
    let steps = 0;
    const total = sum(source.files.map(({ size }) => size));
    for await (const { step } of source.steps({
      images,
      onProgress: (bytes) => onProgress?.(bytes / total),
    })) {
      episodes.add(step.episode);
      steps++;
    }
    if (steps === 0) throw InputError.at(path, "holds no steps.");
    return { format: source.format, episodes: episodes.size, steps, warnings: source.warnings() };
  } finally {
    await source.close();
  }
}
