import { InputError } from "@tandem/core/common";
import { findOutsideEpisode } from "@tandem/db";
import type { Answerer } from "../context.ts";
import { turnOf } from "../turn.ts";

export const viewEpisode: Answerer<"viewEpisode"> = async ({ id }, { store }) => {
  const row = await findOutsideEpisode(store.db, id);
  if (!row?.progress) throw InputError.at("id", "the episode is over.");
  return turnOf(row, row.progress);
};
