import { InputError } from "@tandem/core/common";
import { type Board, type Item, itemsOnly, sharedItems } from "@tandem/core/scoring";
import { getJson, type ResultView, type Store } from "@tandem/db";
import { z } from "zod";

export const itemChoice = z
  .enum(["same", "shared"])
  .default("same")
  .describe(
    "same: two results must cover the same items. shared: those that both have are paired.",
  );
export type ItemChoice = z.infer<typeof itemChoice>;

export const unsharedSchema = z
  .object({ after: z.int(), before: z.int() })
  .describe("How many items of each result the other lacks, which are left out.");

/** `paired` are those of its items that are compared. */
type Side = ResultView & { items: Item[]; paired: Item[] };

interface Pair {
  after: Side;
  before: Side;
  unshared: z.infer<typeof unsharedSchema>;
}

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
  choice: ItemChoice,
): Promise<Pair> {
  // Steps of two datasets may share their ids and nothing else.
  if (datasetOf(after.board) !== datasetOf(before.board)) {
    throw InputError.at("before", "the two results are not on the same dataset.");
  }
  const itemsOf = async ({ score }: ResultView): Promise<Item[]> =>
    (await getJson(blobs, score, itemsOnly)).items;
  const all = { after: await itemsOf(after), before: await itemsOf(before) };
  const paired = choice === "shared" ? sharedItems(all.after, all.before) : all;
  if (paired.after.length === 0) {
    const item = after.board.kind === "suite" ? "task and seed" : "step";
    throw InputError.at("before", `the two results have no ${item} in common.`);
  }
  return {
    after: { ...after, items: all.after, paired: paired.after },
    before: { ...before, items: all.before, paired: paired.before },
    unshared: {
      after: all.after.length - paired.after.length,
      before: all.before.length - paired.before.length,
    },
  };
}
