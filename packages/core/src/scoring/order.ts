import type { Item } from "./score.ts";

/** Shorter first, so that `e2` precedes `e10`. Unlike a collator, it is the same in every locale. */
export function byName(a: string, b: string): number {
  if (a === b) return 0;
  return a.length - b.length || (a < b ? -1 : 1);
}

export function byClusterAndId(a: Item, b: Item): number {
  return byName(a.cluster, b.cluster) || byName(a.id, b.id);
}

/** The items of a sorted list that have the cluster and id of the one before. */
export function repeats(sorted: readonly Item[]): Item[] {
  return sorted.filter((item, position) => {
    const previous = sorted[position - 1];
    return previous !== undefined && byClusterAndId(previous, item) === 0;
  });
}
