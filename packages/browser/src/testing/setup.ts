import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Element, Screen } from "@tandem/core/gui";
import { Chromium } from "../chromium.ts";

export function testChromium(): Chromium {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)));
  const executablePath = process.env.TANDEM_CHROMIUM ?? onPath.find((file) => existsSync(file));
  if (!executablePath) throw new Error("Install Chromium, or set TANDEM_CHROMIUM to its path");
  return new Chromium({ executablePath });
}

/** The first element with this text, label or hint. */
export function named({ elements = [] }: Screen, name: string): Element {
  const element =
    elements.find(({ text, label }) => text === name || label === name) ??
    elements.find(({ hints }) => hints?.includes(name));
  if (!element) throw new Error(`No element "${name}" among ${JSON.stringify(elements)}`);
  return element;
}
