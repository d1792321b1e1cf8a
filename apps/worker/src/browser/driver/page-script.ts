import { fileURLToPath } from "node:url";
import { at } from "@tandem/core/common";
import { build } from "esbuild";

/** An entry point in the `page` folder. */
export type PageEntry = "site" | "recorder" | "miniwob";

type Entry = PageEntry | "guard";

const scripts = new Map<Entry, Promise<string>>();

/** The code that runs in each frame before the page's own, bundled once per process. */
export function pageScript(entry: Entry): Promise<string> {
  const script = scripts.get(entry) ?? bundle(entry);
  scripts.set(entry, script);
  return script;
}

async function bundle(entry: Entry): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL(`../page/${entry}.ts`, import.meta.url))],
    bundle: true,
    format: "iife",
    write: false,
  });
  return at(outputFiles, 0).text;
}
