import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { InputError } from "@tandem/core/common";
import which from "which";
import { probe } from "../system/processes.ts";
import { apt, ensureProgram, installerOf } from "./install.ts";

const USUAL_PLACES = [
  "chromium",
  "chromium-browser",
  "google-chrome-stable",
  "google-chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
];

/** The full path of a Chromium that runs, which is installed if need be. */
export function ensureChromium(signal?: AbortSignal): Promise<string> {
  const playwright = dirname(createRequire(import.meta.url).resolve("playwright-core"));
  const download = [join(playwright, "cli.js"), "install", "--no-shell", "chromium"];
  return ensureProgram(
    {
      name: "Chromium",
      find: findChromium,
      installers: [
        installerOf("Playwright", [process.execPath, ...download]),
        apt("chromium", "chromium-headless-shell"),
      ],
      advice: async () => chromiumAdvice(),
    },
    signal,
  );
}

export function chromiumAdvice(): string {
  const command =
    process.platform === "darwin"
      ? "brew install --cask google-chrome"
      : "sudo apt-get install chromium";
  return `Run this and try again, or set TANDEM_CHROMIUM to its executable:\n  ${command}`;
}

export async function findChromium(): Promise<string | undefined> {
  const { TANDEM_CHROMIUM } = process.env;
  if (TANDEM_CHROMIUM) {
    const chosen = await runnable(TANDEM_CHROMIUM);
    if (chosen) return chosen;
    const cause = `${TANDEM_CHROMIUM} does not run. Name Chromium's executable, or unset it.`;
    throw InputError.at("TANDEM_CHROMIUM", cause);
  }
  for (const place of USUAL_PLACES) {
    const path = await runnable(place);
    if (path) return path;
  }
  const { chromium } = await import("playwright-core");
  return runnable(chromium.executablePath());
}

/** Being there is not enough: a download may lack libraries, and Ubuntu's may be a stub. */
async function runnable(program: string): Promise<string | undefined> {
  const path = await which(program, { nothrow: true });
  return path && (await probe([path, "--version"])) !== undefined ? path : undefined;
}
