import { posix } from "node:path";
import { type Fields, InputError } from "@tandem/core/common";
import { withoutCopies } from "./copies.ts";
import { NotRecordsError } from "./files/json.ts";
import { firstRecord } from "./files/records.ts";
import type { FileTree, TreeFile } from "./files/tree.ts";
import { type FormatName, formatNames, formats } from "./formats.ts";
import type { PictureIndex } from "./picture-index.ts";
import type { Warnings } from "./warnings.ts";

export interface Detected {
  format: FormatName;
  files: TreeFile[];
}

/** TFRecord shards are often published without an extension, as `general-00001-of-00321`. */
const DATA_FILE = /(\.(json|jsonl|ndjson|parquet|tfrecords?)|-\d+-of-\d+)(\.gz)?$/i;
const MOST_FIELDS_SHOWN = 12;

const splitListNames = new Set(
  Object.values(formats)
    .flatMap(({ splitLists = [], subsplitLists = [] }) => [...splitLists, ...subsplitLists])
    .map(({ file }) => file),
);

function recognise(fields: Fields, candidates: readonly FormatName[]): FormatName | undefined {
  return candidates.find((name) => formats[name].recognises(fields));
}

export async function detectFile(file: TreeFile, given: FormatName | undefined): Promise<Detected> {
  const first = await firstRecord(file);
  if (!first) throw InputError.at(file.name, "holds no records.");
  // A faulty step is better told what it lacks than that its format is unknown.
  const format =
    given ??
    recognise(first.fields, formatNames) ??
    ("episode" in first.fields ? "tandem" : undefined);
  if (format) return { format, files: [file] };

  const found = Object.keys(first.fields).slice(0, MOST_FIELDS_SHOWN).join(", ").slice(0, 300);
  throw InputError.at(
    first.place,
    `no format has these fields (${found}). A step needs episode, index, instruction and action. ` +
      `To see what another format misses, name it with --format: ${formatNames.join(", ")}.`,
  );
}

/** Only its pictures are used. Its records are often a second copy of those beside it. */
async function openInnerArchive(
  path: string,
  pictures: PictureIndex,
  warnings: Warnings,
): Promise<void> {
  try {
    for (const entry of await pictures.addArchive(path)) {
      if (DATA_FILE.test(entry))
        warnings.add("Data files skipped because they lie in an inner archive", `${path}/${entry}`);
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    warnings.add("Inner archives skipped", error.message);
  }
}

export async function detectTree(
  tree: FileTree,
  name: string,
  given: FormatName | undefined,
  warnings: Warnings,
  pictures: PictureIndex,
): Promise<Detected> {
  const found = new Map<FormatName, TreeFile[]>();
  const skipped: TreeFile[] = [];
  // By code unit, so that the order is the same in every locale.
  for (const path of (await tree.list()).sort()) {
    if (/\.zip$/i.test(path)) await openInnerArchive(path, pictures, warnings);
    if (!DATA_FILE.test(path) || splitListNames.has(posix.basename(path))) continue;
    const file = await tree.find(path);
    if (!file)
      throw InputError.at(posix.join(name, path), "is a link to nothing, or not a plain file.");
    const first = await firstRecord(file).catch((error: unknown) => {
      if (!(error instanceof NotRecordsError)) throw error;
    });
    const format = first && recognise(first.fields, given ? [given] : formatNames);
    if (!format) skipped.push(file);
    else if (!found.get(format)?.push(file)) found.set(format, [file]);
  }

  const [only, another] = found;
  if (another) {
    const examples = [...found].map(([format, [file]]) => `${format} (${file?.path})`).join(", ");
    throw InputError.at(name, `holds several formats: ${examples}. Choose one with --format.`);
  }
  if (!only) {
    if (skipped.length === 1 && skipped[0]) return detectFile(skipped[0], given);
    const wanted = given ? `the ${given} format` : `a known format (${formatNames.join(", ")})`;
    throw InputError.at(name, `holds no JSON, Parquet or TFRecord file in ${wanted}.`);
  }
  const [format, files] = only;
  for (const file of skipped)
    warnings.add(`Files skipped because they hold no ${format} data`, file.name);
  return { format, files: await withoutCopies(files, formats[format], warnings) };
}
