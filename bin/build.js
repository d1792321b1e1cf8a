// Runs a program from its TypeScript source. Loading hundreds of files one by one takes seconds,
// and so does building them, so the last build serves for as long as none of its inputs differs.
import { createHash } from "node:crypto";
import fs from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { checkout } from "./folders.js";
import { hasCode } from "./lock.js";

/** What decides how files are built, and where their imports lead. */
const SETTINGS = [
  "bin/build.js",
  "node_modules/.package-lock.json",
  ...fs.readdirSync(join(checkout, "packages")).map((name) => `packages/${name}/package.json`),
].map((path) => join(checkout, path));

/** Another build goes only at this age, since a process may still load parts of it. */
const KEPT_MS = 7 * 24 * 3600 * 1000;

/** @param {string} entry */
export async function runSource(entry) {
  const program = await ensureBuild(entry).catch(async (error) => {
    if (!hasCode(error, "EACCES", "EPERM", "EROFS", "ENOSPC")) throw error;
    console.error(`Starting more slowly, because ${checkout} cannot be written.`);
    (await import("tsx/esm/api")).register({ tsconfig: false });
    return entry;
  });
  await import(pathToFileURL(program).href);
}

/**
 * Each build has a folder of its own, and becomes the latest by one rename.
 * @param {string} entry
 * @returns {Promise<string>} The file to import.
 */
async function ensureBuild(entry) {
  const folder = join(checkout, ".turbo", "builds", relative(checkout, entry).replaceAll(sep, "-"));
  const latest = join(folder, "latest");
  const [main = "", hash, ...inputs] = read(latest).split("\n");
  if (hash === hashOf(inputs.map((path) => [path, read(path)])) && fs.existsSync(main)) return main;

  fs.mkdirSync(folder, { recursive: true });
  for (const old of fs.readdirSync(folder).map((name) => join(folder, name))) {
    const made = fs.statSync(old, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - made > KEPT_MS) fs.rmSync(old, { recursive: true, force: true });
  }
  const outdir = fs.mkdtempSync(folder + sep);
  const files = await build(entry, outdir);
  const built = join(outdir, "main.mjs");
  fs.writeFileSync(join(outdir, "inputs"), [built, hashOf([...files]), ...files.keys()].join("\n"));
  fs.renameSync(join(outdir, "inputs"), latest);
  return built;
}

/**
 * Writes `main.mjs`, and a chunk for each part that it imports lazily. Installed packages stay
 * where they are, and `import.meta` keeps pointing at the source.
 * @param {string} entry
 * @param {string} outdir
 * @returns {Promise<Map<string, string>>} Each input, as it was read.
 */
async function build(entry, outdir) {
  const files = new Map(SETTINGS.map((path) => [path, read(path)]));
  /** @param {import("esbuild").PluginBuild} plugin */
  function setup({ onResolve, onLoad, resolve }) {
    onResolve({ filter: /^[@a-z][^:]*$/ }, async ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData) return undefined;
      const found = await resolve(path, { kind, resolveDir, pluginData: "asked" });
      const isInstalled =
        !found.external && relative(checkout, found.path).split(sep).includes("node_modules");
      return isInstalled ? { path: pathToFileURL(found.path).href, external: true } : found;
    });
    onLoad({ filter: /./, namespace: "file" }, ({ path }) => {
      const text = read(path);
      files.set(path, text);
      const meta = { url: pathToFileURL(path).href, filename: path, dirname: dirname(path) };
      const contents = text.replaceAll(/import\.meta(?=\.)/g, () => `(${JSON.stringify(meta)})`);
      return { contents, loader: "default" };
    });
  }
  await (await import("esbuild")).build({
    absWorkingDir: checkout,
    entryPoints: { main: entry },
    outdir,
    outExtension: { ".js": ".mjs" },
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    // Node's own rules for finding a package's file.
    conditions: ["module-sync"],
    mainFields: ["main"],
    tsconfigRaw: {},
    sourcemap: true,
    sourcesContent: false,
    logLevel: "silent",
    plugins: [{ name: "tandem", setup }],
  });
  return files;
}

/** @param {string} path A file that is gone reads as a NUL, which no source holds. */
function read(path) {
  return fs.existsSync(path) ? fs.readFileSync(path, "utf8") : "\0";
}

/** @param {[path: string, text: string][]} files */
function hashOf(files) {
  // A build holds absolute paths, so it is of no use to a copy of the checkout.
  const hash = createHash("sha256").update(checkout);
  for (const [path, text] of files) hash.update(`\0${path}\0`).update(text);
  return hash.digest("hex");
}
