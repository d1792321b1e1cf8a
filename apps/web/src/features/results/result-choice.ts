import type { Api, ItemOf } from "#server/api/root.ts";
import { percent } from "#ui/format.ts";
import { boardTitle } from "./board-names.ts";

type Result = ItemOf<Api["leaderboards"]["peers"]>;

/** Tells one of a run's results from the others, in a list to choose from. */
export function resultChoice(result: Result): string {
  const { entrant, metrics, headline } = result;
  return `${entrant}, ${percent(metrics[headline]?.value ?? 0)} on ${boardTitle(result)}`;
}
