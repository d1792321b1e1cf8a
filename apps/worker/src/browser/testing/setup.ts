import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Element, Screen } from "@tandem/core/gui";
import { Chromium } from "../chromium.ts";
import { ensureMiniwobPages } from "../miniwob/pages.ts";

const cacheFolder = fileURLToPath(
  new URL("../../../../../node_modules/.cache/tandem", import.meta.url),
);

export function testChromium(): Chromium {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)));
  const executablePath = process.env.TANDEM_CHROMIUM ?? onPath.find((file) => existsSync(file));
  if (!executablePath) throw new Error("Install Chromium, or set TANDEM_CHROMIUM to its path");
  return new Chromium({ executablePath });
}

export function testPages(): Promise<string> {
  return ensureMiniwobPages({ cacheFolder, log: console.error });
}

/** The first element with this text, label or hint. */
export function named({ elements = [] }: Screen, name: string): Element {
  const element =
    elements.find(({ text, label }) => text === name || label === name) ??
    elements.find(({ hints }) => hints?.includes(name));
  if (!element) throw new Error(`No element "${name}" among ${JSON.stringify(elements)}`);
  return element;
}
