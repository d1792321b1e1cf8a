import { range } from "../common/index.ts";

/** Training draws below this. From here on is validation, for all tuning and promotion. */
export const FIRST_VALIDATION_SEED = 900_000;
export const FIRST_TEST_SEED = 1_000_000;

/** A live board ranks only these seeds, on every task of its suite. */
export const rankedSeeds: readonly number[] = range(5, FIRST_TEST_SEED);
