// The npm package is this launcher and the source. It runs from a copy in the user's cache, which
// is installed and built like a clone, because the package's own folder may be read-only.
import { createHash } from "node:crypto";
import {
  copyFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, join, relative } from "node:path";
import { cacheFolder, checkout } from "./folders.js";
import { fail } from "./install.js";
import { hold, holders, withLock } from "./lock.js";

/** npm packs none of these under its own name. Without the last, every start would build. */
const STOWED = ["package-lock.json", ".npmrc", ".gitignore"];

/** In a copy: the path of the package that it was made from, and the processes that run it. */
const ORIGIN = "origin";
const USERS = join(".turbo", "users");

/**
 * @param {string} name
 * @returns {string}
 */
function stowedPath(name) {
  return join(checkout, "dist", `stowed-${name}`);
}

/** Runs before npm packs a clone. */
export function stow() {
  mkdirSync(join(checkout, "dist"), { recursive: true });
  for (const name of STOWED) copyFileSync(join(checkout, name), stowedPath(name));
}

/** @returns {boolean} */
export function isPackage() {
  return !existsSync(join(checkout, "package-lock.json"));
}

/**
 * This package's copy, which is kept for as long as this process runs.
 * @returns {Promise<string>}
 */
export async function holdCopy() {
  if (!STOWED.every((name) => existsSync(stowedPath(name)))) {
    const advice = "Pack or install it again, without --ignore-scripts.";
    fail("packages", `The package in ${checkout} has no lock file.`, advice);
  }
  const versions = join(cacheFolder(), "versions");
  const copy = join(versions, copyName(checkout));
  await withLock(`${versions}.lock`, async () => {
    if (!existsSync(copy)) makeCopy(versions, copy);
    process.once("exit", hold(join(copy, USERS)));
  }).catch((error) => {
    const advice = "Set TANDEM_CACHE to a folder that you can write, with 2 GB free.";
    fail("packages", `Could not copy Tandem to ${versions}: ${error.message}.`, advice);
  });
  return copy;
}

/**
 * Two packages of one version may differ, so the name has a hash of all that is in it.
 * @param {string} folder
 * @returns {string}
 */
function copyName(folder) {
  const hash = createHash("sha256");
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  for (const path of paths.sort()) {
    hash.update(`\0${relative(folder, path)}\0`).update(readFileSync(path));
  }
  const { version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  return `${version}-${hash.digest("hex").slice(0, 12)}`;
}

/**
 * Copies come and go by way of a draft, so that a kill never leaves half of one.
 * @param {string} versions
 * @param {string} copy
 */
function makeCopy(versions, copy) {
  const draft = `${versions}.draft`;
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(versions, { recursive: true });
  for (const old of readdirSync(versions).map((name) => join(versions, name))) {
    if (!isAbandoned(old)) continue;
    console.error(`Removing ${old}, whose package has been replaced or removed…`);
    renameSync(old, draft);
    rmSync(draft, { recursive: true });
  }
  cpSync(checkout, draft, { recursive: true });
  for (const name of STOWED) copyFileSync(stowedPath(name), join(draft, name));
  writeFileSync(join(draft, ORIGIN), checkout);
  renameSync(draft, copy);
}

/**
 * @param {string} copy
 * @returns {boolean}
 */
function isAbandoned(copy) {
  if (!existsSync(join(copy, ORIGIN)) || holders(join(copy, USERS)).length > 0) return false;
  const origin = readFileSync(join(copy, ORIGIN), "utf8");
  return !existsSync(join(origin, "package.json")) || basename(copy) !== copyName(origin);
}
