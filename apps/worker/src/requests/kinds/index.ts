import type { RequestName } from "@tandem/core/requests";
import type { Answerer } from "../desk.ts";
import { act } from "./act.ts";
import { openEpisode } from "./open-episode.ts";
import { rewards } from "./rewards.ts";
import { stepEpisode } from "./step-episode.ts";

export const answerers: { [Name in RequestName]: Answerer<Name> } = {
  act,
  rewards,
  openEpisode,
  stepEpisode,
};
