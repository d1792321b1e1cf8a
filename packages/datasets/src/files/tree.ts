import { posix } from "node:path";
import { InputError } from "@tandem/core/common";
import { limits } from "./limits.ts";
import type { Chunks } from "./streams.ts";

export interface TreeFile {
  /** From the tree's root, with forward slashes. */
  path: string;
  /** What messages call it. */
  name: string;
  size: number;
  stream(): Chunks;
  /** For reading out of order. An archive unpacks the file, until it is closed. */
  pathOnDisk(): Promise<string>;
}

/** A folder or an archive, through which nothing outside it can be reached. */
export interface FileTree {
  /** The paths of all files but hidden ones, in any order. */
  list(): Promise<string[]>;
  /** Takes a path that `list` or `resolveInside` gave. */
  find(path: string): Promise<TreeFile | undefined>;
  close(): Promise<void>;
}

/** A path from the tree's root, or nothing when `reference` is absolute or climbs out. */
export function resolveInside(folder: string, reference: string): string | undefined {
  const slashed = reference.replaceAll("\\", "/");
  if (/^(\/|[a-z][a-z0-9+.-]*:\/)/i.test(slashed)) return undefined;
  const path = posix.join(folder, slashed);
  return path === ".." || path.startsWith("../") ? undefined : path;
}

/** What tools leave beside data: dot files, and the folder that macOS adds to a zip. */
export function isHidden(name: string): boolean {
  return name.startsWith(".") || name === "__MACOSX";
}

export function tooManyEntries(name: string): InputError {
  return InputError.at(name, `holds more than the limit of ${limits.entries} files and folders.`);
}

/** The first `length` bytes or more, or all of a shorter file. */
export async function readHead(file: TreeFile, length: number): Promise<Buffer> {
  let head = Buffer.alloc(0);
  for await (const chunk of file.stream()) {
    head = Buffer.concat([head, chunk]);
    if (head.length >= length) break;
  }
  return head;
}
