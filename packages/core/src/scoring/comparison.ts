import { at, groupBy, InputError } from "../common/index.ts";
import { countWithExamples, quoted } from "./examples.ts";
import type { Metric } from "./metric.ts";
import { byClusterAndId, repeats } from "./order.ts";
import type { Item } from "./score.ts";
import {
  clusterStrata,
  DIFFERENCE_RANGE,
  EPISODES,
  EPISODES_BY_TASK,
  estimate,
  type SampleDesign,
  STEPS_BY_EPISODE,
  type Stratum,
  stratumOf,
  unclustered,
} from "./statistics.ts";

/**
 * Whether a difference would hold on other `recorded-episodes` of a dataset, on other `tasks`, on
 * other `live-episodes` of any task, or `within-tasks` on other seeds of each: a gain on a fixed suite.
 */
export type Resampling = "recorded-episodes" | "tasks" | "live-episodes" | "within-tasks";

const FEWEST_SEEDS_WITHIN_TASKS = 10;

export type ItemKey = Pick<Item, "cluster" | "id">;

interface ItemComparison {
  counts: { improved: number; regressed: number; unchanged: number };
  improved: ItemKey[];
  regressed: ItemKey[];
}

/** The headline of `after` less that of `before`, with an interval from the paired items. */
export function pairedDifference(
  after: readonly Item[],
  before: readonly Item[],
  { resample = "recorded-episodes" }: { resample?: Resampling } = {},
): Metric {
  const differences = differencesOf(after, before);
  const over = (strata: Stratum[], sampling: SampleDesign): Metric =>
    estimate(strata, DIFFERENCE_RANGE, differences.length, sampling);
  if (resample === "recorded-episodes") return over(clusterStrata(differences), STEPS_BY_EPISODE);
  if (resample === "within-tasks") return over(seedStrata(differences), EPISODES);
  // Within one task, the seeds are all that there is to resample.
  const hasTasks = new Set(differences.map(({ cluster }) => cluster)).size > 1;
  return resample === "tasks" && hasTasks
    ? over(clusterStrata(differences), EPISODES_BY_TASK)
    : over(clusterStrata(unclustered(differences)), EPISODES);
}

/** The resampling for a training gain on these live items: within tasks, given enough seeds. */
export function gainResampling(items: readonly Item[]): Resampling {
  return tasksShortOfSeeds(items).length === 0 ? "within-tasks" : "tasks";
}

/** Each side's items that the other has too. A cluster that counted as one still does, with fewer. */
export function sharedItems(
  after: readonly Item[],
  before: readonly Item[],
): { after: Item[]; before: Item[] } {
  const keyOf = ({ cluster, id }: Item): string => JSON.stringify([cluster, id]);
  function among(items: readonly Item[], others: readonly Item[]): Item[] {
    const keys = new Set(others.map(keyOf));
    const kept = items.filter((item) => keys.has(keyOf(item)));
    return [...groupBy(kept, ({ cluster }) => cluster).values()].flatMap((cluster) =>
      cluster.map((item) => (item.weight ? { ...item, weight: 1 / cluster.length } : item)),
    );
  }
  return { after: among(after, before), before: among(before, after) };
}

export function compareItems(after: readonly Item[], before: readonly Item[]): ItemComparison {
  const differences = differencesOf(after, before);
  const moved = (sign: number): ItemKey[] =>
    differences
      .filter(({ value }) => Math.sign(value) === sign)
      .map(({ cluster, id }) => ({ cluster, id }));
  const improved = moved(1);
  const regressed = moved(-1);
  const unchanged = differences.length - improved.length - regressed.length;
  return {
    counts: { improved: improved.length, regressed: regressed.length, unchanged },
    improved,
    regressed,
  };
}

function seedStrata(items: readonly Item[]): Stratum[] {
  const short = tasksShortOfSeeds(items);
  if (short.length > 0) {
    throw InputError.at(
      "seeds",
      `resampling within tasks needs ${FEWEST_SEEDS_WITHIN_TASKS} seeds a task. ` +
        `Tasks with fewer: ${countWithExamples(short, quoted)}.`,
    );
  }
  const tasks = groupBy(items, (item) => item.cluster);
  return [...tasks.values()].map((seeds) => stratumOf(seeds.map((seed) => [seed])));
}

function tasksShortOfSeeds(items: readonly Item[]): string[] {
  return [...groupBy(items, (item) => item.cluster)]
    .filter(([, seeds]) => seeds.length < FEWEST_SEEDS_WITHIN_TASKS)
    .map(([task]) => task);
}

/** Walks both sides in order, so that each item meets its partner or is found to have none. */
function differencesOf(after: readonly Item[], before: readonly Item[]): Item[] {
  const first = after.toSorted(byClusterAndId);
  const second = before.toSorted(byClusterAndId);
  const differences: Item[] = [];
  const onlyFirst: Item[] = [];
  const onlySecond: Item[] = [];
  const reweighted: Item[] = [];
  let next = 0;
  for (const item of first) {
    while (next < second.length && byClusterAndId(at(second, next), item) < 0) {
      onlySecond.push(at(second, next++));
    }
    const partner = second[next];
    if (partner && byClusterAndId(partner, item) === 0) {
      next += 1;
      if (!weighedAlike(item, partner)) reweighted.push(item);
      differences.push({ ...item, value: item.value - partner.value });
    } else {
      onlyFirst.push(item);
    }
  }

  refuseAny({ Repeated: [...repeats(first), ...repeats(second)] });
  refuseAny({
    "Only in the first": onlyFirst,
    "Only in the second": [...onlySecond, ...second.slice(next)],
  });
  refuseAny({ "Weighted differently, as under another protocol": reweighted });
  return differences;
}

function weighedAlike(a: Item, b: Item): boolean {
  return (a.weight ?? 1) === (b.weight ?? 1) && a.stratum === b.stratum;
}

function refuseAny(mismatches: Record<string, Item[]>): void {
  const describe = ({ cluster, id }: Item): string => `${quoted(cluster)} #${id}`;
  const found = Object.entries(mismatches)
    .filter(([, items]) => items.length > 0)
    .map(([how, items]) => `${how}: ${countWithExamples(items, describe)}.`);
  if (found.length > 0) {
    throw InputError.at("items", `the two results are not on the same items. ${found.join(" ")}`);
  }
}
