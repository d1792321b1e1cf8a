import { InputError } from "../common/index.ts";
import { openPath } from "../files/index.ts";
import { detectFile, detectTree } from "./detect.ts";
import { FingerprintSet } from "./fingerprint-set.ts";
import { type FormatName, toFormatName } from "./formats.ts";
import { DatasetSource, type ReadOptions } from "./source.ts";
import { Warnings } from "./warnings.ts";

export interface OpenOptions {
  /** One of `formatNames`. Detected when unset. */
  format?: string | undefined;
}

/** Opens a file, a folder or a zip archive. The caller closes it. */
export async function openDataset(path: string, options: OpenOptions = {}): Promise<DatasetSource> {
  const format = options.format === undefined ? undefined : toFormatName(options.format);
  const { tree, file } = await openPath(path);
  try {
    const warnings = new Warnings();
    const detected = await (file
      ? detectFile(file, format)
      : detectTree(tree, path, format, warnings));
    return new DatasetSource({ ...detected, tree, rootPath: file ? undefined : path, warnings });
  } catch (error) {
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

/** Reads and checks a whole dataset, keeping none of it. */
export async function inspectDataset(
  path: string,
  { format, onProgress }: OpenOptions & Pick<ReadOptions, "onProgress"> = {},
): Promise<Inspection> {
  const source = await openDataset(path, { format });
  try {
    const episodes = new FingerprintSet();
    let steps = 0;
    for await (const { step } of source.steps({ onProgress })) {
      episodes.add(step.episode);
      steps++;
    }
    if (steps === 0) throw InputError.at(path, "holds no steps.");
    return { format: source.format, episodes: episodes.size, steps, warnings: source.warnings() };
  } finally {
    await source.close();
  }
}
