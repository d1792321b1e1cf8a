import type { RequestName } from "@tandem/core/serving";
import type { Answerer } from "../context.ts";
import { act } from "./act.ts";
import { closePage } from "./close-page.ts";
import { closeBrowser, driveBrowser, openBrowser, storeBrowserSignIn } from "./live-browser.ts";
import { openEpisode } from "./open-episode.ts";
import { rewards } from "./rewards.ts";
import { stepEpisode } from "./step-episode.ts";
import { viewEpisode } from "./view-episode.ts";

export const answerers: { [Name in RequestName]: Answerer<Name> } = {
  act,
  rewards,
  openEpisode,
  stepEpisode,
  viewEpisode,
  closePage,
  openBrowser,
  driveBrowser,
  storeBrowserSignIn,
  closeBrowser,
};
