import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { InputError, messageOf } from "@tandem/core/common";
import { unzipSync } from "fflate";
import { lock } from "proper-lockfile";

const VERSION = "1.1.0";
const WHEEL = `miniwob-${VERSION}-py3-none-any.whl`;
const WHEEL_SHA256 = "297006e84219d56ad037e843527ed773a4a82509dc43b6031ec4a3ad3e3e61d9";
/** The commit that BrowserGym's instructions pin. */
const COMMIT = "7fd85d71a4b60325c6585396ec4f48377d049838";
const REPOSITORY = "https://github.com/Farama-Foundation/miniwob-plusplus";
const PAGES_IN_ARCHIVE = /^(?:[^/]+\/)?miniwob\/html\/(.*[^/])$/;
const DOWNLOAD_MS = 120_000;

export interface PagesOptions {
  cacheFolder: string;
  /** The user's own copy: `miniwob/html` of Farama's repository, or a folder above it. */
  pagesFolder?: string;
  log: (message: string) => void;
}

const cachedIn = (cacheFolder: string): string => resolve(cacheFolder, `miniwob-${VERSION}`);

/** The folder that holds MiniWoB++'s `core` and `miniwob` folders, if this machine has it. */
export function findMiniwobPages(options: Omit<PagesOptions, "log">): string | undefined {
  if (options.pagesFolder) return ownPages(options.pagesFolder);
  return [cachedIn(options.cacheFolder)].find(holdsPages);
}

/** The same folder, downloaded if need be. */
export async function ensureMiniwobPages(options: PagesOptions): Promise<string> {
  const found = findMiniwobPages(options);
  if (found) return found;

  const folder = cachedIn(options.cacheFolder);
  await mkdir(dirname(folder), { recursive: true });
  const retries = { retries: 600, factor: 1, minTimeout: 500 };
  const release = await lock(folder, { realpath: false, stale: 30_000, retries });
  try {
    if (!holdsPages(folder)) await install(folder, options.log);
  } finally {
    await release();
  }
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
    const pages = join(scratch, "pages");
    await unpack(await download(scratch, log), pages);
    if (!holdsPages(pages)) throw new Error("The MiniWoB++ archive holds no pages");
    await rm(folder, { recursive: true, force: true });
    await rename(pages, folder);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

async function download(scratch: string, log: PagesOptions["log"]): Promise<Uint8Array> {
  const sources = [
    { name: `pip (miniwob ${VERSION})`, get: () => fromPip(scratch) },
    { name: REPOSITORY, get: fromRepository },
  ];
  const failures: string[] = [];
  for (const { name, get } of sources) {
    log(`Downloading the MiniWoB++ pages from ${name}`);
    try {
      return await get();
    } catch (error) {
      failures.push(`From ${name}: ${messageOf(error).trim()}`);
      log(`That failed: ${messageOf(error).trim()}`);
    }
  }
  throw new Error(
    `Could not download the MiniWoB++ pages.\n${failures.join("\n")}\n` +
      `Install Python 3 with pip and try again, or clone ${REPOSITORY} and name it as the pages' folder.`,
  );
}

async function fromPip(scratch: string): Promise<Uint8Array> {
  // Only a wheel: pip would run the setup script of a source archive.
  const request = ["download", "--no-deps", "--only-binary=:all:", `miniwob==${VERSION}`];
  await promisify(execFile)("python3", ["-m", "pip", ...request, "--dest", scratch], {
    timeout: DOWNLOAD_MS,
  });
  const wheel = await readFile(join(scratch, WHEEL));
  const checksum = createHash("sha256").update(wheel).digest("hex");
  if (checksum !== WHEEL_SHA256) throw new Error(`${WHEEL} has the wrong checksum, ${checksum}`);
  return wheel;
}

async function fromRepository(): Promise<Uint8Array> {
  const signal = AbortSignal.timeout(DOWNLOAD_MS);
  const response = await fetch(`${REPOSITORY}/archive/${COMMIT}.zip`, { signal });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

async function unpack(archive: Uint8Array, folder: string): Promise<void> {
  const files = unzipSync(archive, { filter: ({ name }) => PAGES_IN_ARCHIVE.test(name) });
  for (const [name, contents] of Object.entries(files)) {
    if (name.split(/[/\\]/).includes(".."))
      throw new Error(`The archive has an unsafe path: ${name}`);
    const file = join(folder, name.replace(PAGES_IN_ARCHIVE, "$1"));
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, contents);
  }
}
