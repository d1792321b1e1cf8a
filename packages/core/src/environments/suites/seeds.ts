import { type Random, range } from "../../common/index.ts";

/** Training draws below this. From here on is validation, for all tuning and promotion. */
export const FIRST_VALIDATION_SEED = 900_000;
export const FIRST_TEST_SEED = 1_000_000;

/** A live board ranks only these seeds, on every task of its suite. */
export const rankedSeeds: readonly number[] = range(5, FIRST_TEST_SEED);

export const rankedSeedsOf = ({ seedless }: { seedless?: boolean }): readonly number[] =>
  seedless ? [FIRST_TEST_SEED] : rankedSeeds;

export const seedSplits = ["train", "validation", "test"] as const;
export type SeedSplit = (typeof seedSplits)[number];

const ranges: Record<SeedSplit, readonly [from: number, to: number]> = {
  train: [0, FIRST_VALIDATION_SEED],
  validation: [FIRST_VALIDATION_SEED, FIRST_TEST_SEED],
  // Clear of the ranked seeds, so that no dataset holds their answers.
  test: [FIRST_TEST_SEED + 100_000, 2 * FIRST_TEST_SEED],
};

export const firstSeedOf = (split: SeedSplit): number => ranges[split][0];

export const splitOfSeed = (seed: number): SeedSplit =>
  seedSplits.find((split) => seed < ranges[split][1]) ?? "test";

export function drawSeed(split: SeedSplit, random: Random): number {
  const [from, to] = ranges[split];
  return from + random.below(to - from);
}
