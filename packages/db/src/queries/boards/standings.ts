import { InputError } from "@tandem/core/common";
import { type Board, differenceOn, type Item, itemsOnly, type Metric } from "@tandem/core/scoring";
import { eq } from "drizzle-orm";
import { getJson } from "../../blobs.ts";
import { results } from "../../schema/results.ts";
import type { Store } from "../../store.ts";
import type { ResultSummary } from "./result-views.ts";

export type Contender = Omit<ResultSummary, "datasetName"> & { submittedBy: string };

export interface Standing extends Omit<Contender, "score" | "gap"> {
  /** The headline metric. */
  score: Metric;
  /** By score. Equal scores share a rank. */
  rank: number;
  /** The rank of the entry above it from which it differs by no more than noise. */
  tiedWith: number | null;
  /** Its paired difference from the entry of that rank, whether tied or not. */
  gap: (Metric & { rank: number }) | null;
}

function headlineOf({ id, metrics, headline }: Contender): Metric {
  const metric = metrics[headline];
  if (!metric) throw new Error(`The result ${id} lacks its headline, ${headline}`);
  return metric;
}

/** Null when the two were not scored on the same items, and so cannot be paired. */
function gapBetween(board: Board, items: readonly Item[], leaders: readonly Item[]): Metric | null {
  try {
    return differenceOn(board, items, leaders);
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

/**
 * The best `count` of one board's results. Each is compared with the nearest entry above it that
 * is not itself tied, since ties do not chain: A may tie B, and B tie C, while A beats C. A
 * difference is stored with its result, so only a change in the order reads any blobs.
 */
export async function standings(
  { db, blobs }: Store,
  contenders: readonly Contender[],
  count = contenders.length,
): Promise<Standing[]> {
  const itemsOf = async ({ score }: Contender): Promise<Item[]> =>
    (await getJson(blobs, score, itemsOnly)).items;
  const sorted = contenders.toSorted(
    (a, b) =>
      headlineOf(b).value - headlineOf(a).value || a.createdAt.getTime() - b.createdAt.getTime(),
  );

  const entries: Standing[] = [];
  let leader: { result: Contender; rank: number; items?: Item[] } | undefined;
  for (const result of sorted.slice(0, count)) {
    let { gap } = result;
    if (leader && result.gapTo !== leader.result.id) {
      leader.items ??= await itemsOf(leader.result);
      gap = gapBetween(result.board, await itemsOf(result), leader.items);
      await db
        .update(results)
        .set({ gapTo: leader.result.id, gap })
        .where(eq(results.id, result.id));
    }
    const score = headlineOf(result);
    const above = entries.at(-1);
    const rank = above?.score.value === score.value ? above.rank : entries.length + 1;
    const behind = leader && gap ? { ...gap, rank: leader.rank } : null;
    const tiedWith = behind && behind.high >= 0 ? behind.rank : null;
    entries.push({ ...result, score, rank, tiedWith, gap: behind });
    if (tiedWith === null) leader = { result, rank };
  }
  return entries;
}
