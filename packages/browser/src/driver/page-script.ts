import { fileURLToPath } from "node:url";
import { at } from "@tandem/core/common";
import { build } from "esbuild";

const scripts = new Map<string, Promise<string>>();

/** The code that runs in each frame before the page's own, bundled once per process. */
export function pageScript(entry: URL): Promise<string> {
  const script = scripts.get(entry.href) ?? bundle(entry);
  scripts.set(entry.href, script);
  return script;
}

async function bundle(entry: URL): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(entry)],
    bundle: true,
    format: "iife",
    write: false,
  });
  return at(outputFiles, 0).text;
}
