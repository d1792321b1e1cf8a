// Runs a program from its TypeScript source. Loading hundreds of files through tsx takes seconds,
// so they are bundled, and the bundle is used for as long as none of them differs.
import { createHash, randomUUID } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { checkout } from "./folders.js";
import { hasCode } from "./lock.js";

/** What decides how files are bundled, and where their imports lead. */
const SETTINGS = [
  "bin/bundle.js",
  "node_modules/.package-lock.json",
  ...["browser", "compact", "core", "datasets", "db"].map(
    (name) => `packages/${name}/package.json`,
  ),
];

/** An outdated bundle stays this long, since a process may still load parts of it. */
const KEPT_MS = 7 * 24 * 3600 * 1000;

/**
 * @param {string} entry
 * @returns {Promise<void>}
 */
export async function runSource(entry) {
  const program = await ensureBundle(entry).catch(async (error) => {
    if (!hasCode(error, "EACCES", "EPERM", "EROFS", "ENOSPC")) throw error;
    console.error(`Starting more slowly, because ${checkout} cannot be written.`);
    (await import("tsx/esm/api")).register({ tsconfig: false });
    return entry;
  });
  await import(pathToFileURL(program).href);
}

/**
 * A bundle is named by the hash of all that it was made from, so a stale one is never found.
 * @param {string} entry
 * @returns {Promise<string>} The file to import.
 */
async function ensureBundle(entry) {
  const name = relative(checkout, entry).replaceAll(sep, "-");
  const folder = join(checkout, ".turbo", "bundles", name);
  const listing = join(folder, "sources");
  const settings = read(SETTINGS);
  /** @param {[string, Buffer][]} sources */
  const bundleOf = (sources) => join(folder, hashOf([...settings, ...sources]), "main.mjs");

  const known = existsSync(listing) && bundleOf(read(readFileSync(listing, "utf8").split("\n")));
  if (known && existsSync(known)) return known;

  const draft = join(folder, randomUUID());
  mkdirSync(draft, { recursive: true });
  try {
    removeOutdated(folder);
    const sources = await (await import("./bundle.js")).bundle(entry, draft);
    writeFileSync(join(draft, "sources"), [...sources.keys()].join("\n"));
    renameSync(join(draft, "sources"), listing);
    const made = bundleOf([...sources]);
    try {
      renameSync(draft, dirname(made));
    } catch (error) {
      // Another process has just made the same, or the sources are back as they once were.
      if (!hasCode(error, "ENOTEMPTY", "EEXIST")) throw error;
    }
    return made;
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

/**
 * @param {string[]} paths From the checkout. Those that are gone are left out.
 * @returns {[string, Buffer][]}
 */
function read(paths) {
  return paths
    .filter((path) => existsSync(resolve(checkout, path)))
    .map((path) => [path, readFileSync(resolve(checkout, path))]);
}

/**
 * A bundle holds absolute paths, so the checkout's place counts too.
 * @param {[string, Buffer][]} files
 * @returns {string}
 */
function hashOf(files) {
  const hash = createHash("sha256").update(checkout);
  for (const [path, bytes] of files.toSorted(([a], [b]) => (a < b ? -1 : 1))) {
    hash.update(`\0${path}\0`).update(bytes);
  }
  return hash.digest("hex").slice(0, 16);
}

/** @param {string} folder */
function removeOutdated(folder) {
  for (const path of readdirSync(folder).map((name) => join(folder, name))) {
    const made = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - made > KEPT_MS) rmSync(path, { recursive: true, force: true });
  }
}
