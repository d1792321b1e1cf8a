import { type Browser, chromium } from "playwright-core";
import { afterAll } from "vitest";

const OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"];

/** A user's own Chromium, until the test file ends. */
export async function launchBrowser(args: string[] = []): Promise<Browser> {
  const executablePath = process.env.TANDEM_CHROMIUM;
  const browser = await chromium.launch({ executablePath, args: [...OFFLINE, ...args] });
  afterAll(() => browser.close());
  return browser;
}
