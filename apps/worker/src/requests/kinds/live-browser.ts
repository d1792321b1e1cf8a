import { randomUUID } from "node:crypto";
import { browserCommandSchema } from "@tandem/core/serving";
import { LiveBrowser } from "../../recording/live/live-browser.ts";
import type { Answerer } from "../context.ts";

export const openBrowser: Answerer<"openBrowser"> = async ({ url, ...order }, context) => {
  const { store, runner, worker, browsers } = context;
  // Its id tells the web app which worker to ask, so no table need know of it.
  const id = `${worker}.${randomUUID()}`;
  const browser = new LiveBrowser(id, { ...order, store, chromium: runner.chromium });
  await browsers.add(browser);
  await browser.open(url && store.vault.open(url));
  return store.vault.seal(JSON.stringify(browser.view()));
};

export const driveBrowser: Answerer<"driveBrowser"> = async (input, { store, browsers }) => {
  const { vault } = store;
  const browser = browsers.get(input);
  if (input.command === undefined) await browser.look();
  else await browser.run(browserCommandSchema.parse(JSON.parse(vault.open(input.command))));
  return vault.seal(JSON.stringify(browser.view(input.seen)));
};

export const storeBrowserSignIn: Answerer<"storeBrowserSignIn"> = async (input, { browsers }) => {
  await browsers.get(input).storeSignIn();
  return {};
};

export const closeBrowser: Answerer<"closeBrowser"> = async (input, { browsers }) => {
  await browsers.close(browsers.get(input));
  return {};
};
