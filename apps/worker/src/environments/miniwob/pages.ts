import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { InputError, messageOf } from "@tandem/core/common";
import { sha256 } from "@tandem/db";
import { unzipSync } from "fflate";
import { withLock } from "../../../../../bin/lock.js";
import { FolderHash } from "../../folder-hash.ts";

const VERSION = "1.1.0";
const WHEEL = `miniwob-${VERSION}-py3-none-any.whl`;
const WHEEL_SHA256 = "297006e84219d56ad037e843527ed773a4a82509dc43b6031ec4a3ad3e3e61d9";
/** The hash of the wheel's pages, so that a worker which has yet to download them matches the others. */
const WHEEL_PAGES = "8f2a1905c0303d3d1ce06b3d5a91406e";
const REPOSITORY = "https://github.com/Farama-Foundation/miniwob-plusplus";
const DOWNLOAD_MS = 120_000;

interface PagesOptions {
  cacheFolder: string;
  /** The user's own copy: `miniwob/html` of Farama's repository, or a folder above it. */
  miniwobPages?: string;
  log: (message: string) => void;
}

const cachedIn = (cacheFolder: string): string => resolve(cacheFolder, `miniwob-${VERSION}`);

/** The folder that holds MiniWoB++'s `core` and `miniwob` folders, if this machine has it. */
export function findMiniwobPages(options: Omit<PagesOptions, "log">): string | undefined {
  if (options.miniwobPages) return ownPages(options.miniwobPages);
  return [cachedIn(options.cacheFolder)].find(holdsPages);
}

const pageFiles = new FolderHash(/^\./);

export function hashOfPages(options: Omit<PagesOptions, "log">): string {
  const folder = findMiniwobPages(options);
  return folder ? pageFiles.of(folder, ["."]) : WHEEL_PAGES;
}

/** The pages' folder, downloaded if need be. */
export async function ensureMiniwobPages(options: PagesOptions): Promise<string> {
  const found = findMiniwobPages(options);
  if (found) return found;

  const folder = cachedIn(options.cacheFolder);
  await withLock(`${folder}.lock`, async () => {
    if (!holdsPages(folder)) await install(folder, options.log);
  });
  return folder;
}

function holdsPages(folder: string): boolean {
  return existsSync(join(folder, "core", "core.js")) && existsSync(join(folder, "miniwob"));
}

function ownPages(given: string): string {
  const folder = [".", "html", "miniwob/html"].map((path) => resolve(given, path)).find(holdsPages);
  if (folder) return folder;
  throw InputError.at(
    "pagesFolder",
    `${given} holds no MiniWoB++ pages. Name the miniwob/html folder of a clone of ${REPOSITORY}.`,
  );
}

async function install(folder: string, log: PagesOptions["log"]): Promise<void> {
  const scratch = await mkdtemp(`${folder}-partial-`);
  try {
    log(`Downloading the MiniWoB++ pages from pip (miniwob ${VERSION})`);
    for (const [name, contents] of Object.entries(unzipSync(await download(scratch)))) {
      if (name.endsWith("/")) continue;
      await mkdir(dirname(join(scratch, name)), { recursive: true });
      await writeFile(join(scratch, name), contents);
    }
    await rm(folder, { recursive: true, force: true });
    await rename(join(scratch, "miniwob", "html"), folder);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

async function download(scratch: string): Promise<Uint8Array> {
  // Only a wheel: pip would run the setup script of a source archive.
  const request = ["download", "--no-deps", "--only-binary=:all:", `miniwob==${VERSION}`];
  await promisify(execFile)("python3", ["-m", "pip", ...request, "--dest", scratch], {
    timeout: DOWNLOAD_MS,
  }).catch((error: unknown) => {
    throw new Error(
      `Could not download the MiniWoB++ pages: ${messageOf(error).trim()}\nInstall Python 3 with pip and try again, or clone ${REPOSITORY} and set TANDEM_MINIWOB_PAGES to it.`,
    );
  });
  const wheel = await readFile(join(scratch, WHEEL));
  const checksum = sha256(wheel);
  if (checksum !== WHEEL_SHA256) throw new Error(`${WHEEL} has the wrong checksum, ${checksum}`);
  return wheel;
}
