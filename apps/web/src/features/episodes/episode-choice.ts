import { episodeOutcomes, episodeSortKeys } from "@tandem/db";
import type { Api } from "#server/api/root.ts";
import type { Query } from "#ui/address.ts";
import { sortIn } from "#ui/list/list-column.ts";

export type EpisodeChoice = Omit<Parameters<Api["episodes"]["next"]>[0], "id" | "episode">;

/** Which of a run's episodes an address asks for. The player keeps it, to go on through the same list. */
export function episodeChoiceIn(query: Query): EpisodeChoice {
  return {
    stage: query.stage,
    task: query.task,
    outcome: episodeOutcomes.find((each) => each === query.outcome),
    sort: sortIn(query, episodeSortKeys),
  };
}
