import { readFileSync } from "node:fs";
import { dirname, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { checkout } from "./folders.js";

/**
 * Bundles a program's own files as `main.mjs`, with a chunk for each part that it imports lazily.
 * Installed packages stay where they are, so they load before any of its code.
 * @param {string} entry
 * @param {string} folder
 * @returns {Promise<Map<string, Buffer>>} What was read, by its path from the checkout.
 */
export async function bundle(entry, folder) {
  /** @type {Map<string, Buffer>} */
  const sources = new Map();
  await build({
    absWorkingDir: checkout,
    entryPoints: { main: entry },
    outdir: folder,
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
    plugins: [installedPackages, ownFiles(sources)],
  });
  return sources;
}

/** @type {import("esbuild").Plugin} */
const installedPackages = {
  name: "installed packages",
  setup({ onResolve, resolve }) {
    onResolve({ filter: /^[@a-z][^:]*$/ }, async ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData === installedPackages.name) return undefined;
      const found = await resolve(path, { kind, resolveDir, pluginData: installedPackages.name });
      const isInstalled =
        !found.external && relative(checkout, found.path).split(sep).includes("node_modules");
      return isInstalled ? { path: pathToFileURL(found.path).href, external: true } : found;
    });
  },
};

/**
 * Notes what each file held, and keeps `import.meta` pointing at it.
 * @param {Map<string, Buffer>} sources
 * @returns {import("esbuild").Plugin}
 */
function ownFiles(sources) {
  return {
    name: "own files",
    setup({ onLoad }) {
      onLoad({ filter: /./, namespace: "file" }, ({ path }) => {
        const bytes = readFileSync(path);
        sources.set(relative(checkout, path), bytes);
        const meta = { url: pathToFileURL(path).href, filename: path, dirname: dirname(path) };
        const contents = Object.entries(meta).reduce(
          (text, [name, value]) =>
            text.replaceAll(`import.meta.${name}`, () => JSON.stringify(value)),
          bytes.toString(),
        );
        return { contents, loader: "default" };
      });
    },
  };
}
