import { stat } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { InputError } from "@tandem/core/common";
import { diskFile, Folder } from "./folder.ts";
import { explainPathError } from "./system-error.ts";
import { type FileTree, readHead, type TreeFile } from "./tree.ts";
import { isZip, Zip } from "./zip.ts";

export interface OpenedPath {
  tree: FileTree;
  /** Set when the path names one file. The tree is then the folder around it. */
  file?: TreeFile;
}

export async function openPath(path: string): Promise<OpenedPath> {
  const stats = await stat(path).catch((error: unknown) => {
    throw explainPathError(path, error);
  });
  if (stats.isDirectory()) return { tree: await Folder.open(path) };
  if (!stats.isFile())
    throw InputError.at(path, "is neither a file nor a folder. Save it to a file first.");

  const file = diskFile(path, { path: basename(path), name: path, size: stats.size });
  if (isZip(await readHead(file, 4))) return { tree: await Zip.open(path) };
  return { tree: await Folder.open(dirname(path)), file };
}
