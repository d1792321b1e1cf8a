import { InputError } from "@tandem/core/common";
import { type Board, type Item, itemsOnly } from "@tandem/core/scoring";
import { getJson, type ResultView, type Store } from "@tandem/db";

export type Side = ResultView & { items: Item[] };

const datasetOf = (board: Board): string | null =>
  board.kind === "dataset" ? board.dataset : null;

/** What keeps two results off one leaderboard. */
export function boardDifferences(after: Board, before: Board): string[] {
  const [one, other] = [new Map(Object.entries(after)), new Map(Object.entries(before))];
  return [...new Set([...one.keys(), ...other.keys()])].filter(
    (key) => one.get(key) !== other.get(key),
  );
}

/** Two results with their items. Throws `InputError`. */
export async function loadPair(
  { blobs }: Store,
  after: ResultView,
  before: ResultView,
): Promise<{ after: Side; before: Side }> {
  // Steps of two datasets may share their ids and nothing else.
  if (datasetOf(after.board) !== datasetOf(before.board)) {
    throw InputError.at("before", "the two results are not on the same dataset.");
  }
  const load = async (result: ResultView): Promise<Side> => ({
    ...result,
    ...(await getJson(blobs, result.score, itemsOnly)),
  });
  return { after: await load(after), before: await load(before) };
}
